// Turns pictures into a network's input tensor, and draws that tensor as a contact sheet.

#include "picture/picture.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/sheet.hpp"

namespace {

namespace xcuda = cv::xcuda;

const std::map<std::string, xcuda::ImagePaddingMode> modes{{"letterbox", xcuda::DNN_PMODE_LETTERBOX},
                                                           {"crop", xcuda::DNN_PMODE_CROP_CENTER},
                                                           {"stretch", xcuda::DNN_PMODE_NULL}};

/// Planes of R, G and B in half floats, with ImageNet's mean and deviation.
xcuda::Image2BlobParams networkInput()
{
    xcuda::Image2BlobParams params;
    params.size = {320, 320};
    params.mean = cv::Scalar(0.485, 0.456, 0.406) * 255;
    params.scalefactor = cv::Scalar(1 / 0.229, 1 / 0.224, 1 / 0.225) / 255;
    params.swapRB = true;
    params.ddepth = CV_16F;
    params.borderValue = cv::Scalar::all(114);
    return params;
}

/// Undoes the normalisation of one item.
cv::Mat pictureOf(cv::Mat& blob, int item, const xcuda::Image2BlobParams& params)
{
    std::vector<cv::Mat> bgr(3);
    for (int c = 0; c < 3; ++c)
        cv::Mat(params.size, blob.type(), blob.ptr(item, c))
            .convertTo(bgr[2 - c], CV_8U, 1 / params.scalefactor[c], params.mean[c]);
    cv::Mat picture;
    cv::merge(bgr, picture);
    return picture;
}

} // namespace

int main(int argc, char** argv)
{
    return sample::run([&] {
        std::vector<std::string> inputs{sample::defaultPicture()};
        std::string output = "xcuda-blob.png";
        std::string mode = "letterbox";
        bool antialias = false;
        xcuda::Image2BlobParams params = networkInput();
        CLI::App app("Turns pictures into a network's input tensor in one call, and draws the tensor.");
        app.add_option("pictures", inputs, "Of any sizes; by default a photograph");
        app.add_option("-o,--output", output, "The contact sheet")->capture_default_str();
        sample::addSize(app, params.size, "Of each item; by default 320x320");
        app.add_option("--mode", mode)->check(CLI::IsMember(modes))->capture_default_str();
        app.add_flag("--antialias", antialias, "Widen the filter when shrinking");
        sample::parse(app, argc, argv);
        params.paddingmode = modes.at(mode);
        params.interpolation |= antialias ? xcuda::INTER_ANTIALIAS : 0;

        sample::checkWritable(output);
        for (const std::string& input : inputs)
            sample::checkApart(output, "--output", input);
        std::vector<cv::Mat> pictures(inputs.size());
        std::transform(inputs.begin(), inputs.end(), pictures.begin(), [](const std::string& path) {
            return sample::asBgr(sample::inSrgb(sample::readPicture(path)));
        });
        cv::Mat blob = sample::onBestDevice([&](auto matrix) {
            using Matrix = decltype(matrix);
            sample::TensorLike<Matrix> tensor;
            xcuda::blobFromImages(std::vector<Matrix>(pictures.begin(), pictures.end()), tensor, params);
            return sample::onHost(tensor);
        });
        std::cout << "Tensor: " << pictures.size() << " x 3 x " << params.size.height << " x " << params.size.width
                  << " half floats\n";

        std::vector<sample::Panel> panels;
        for (const cv::Mat& picture : pictures) {
            const int item = int(panels.size());
            panels.push_back(
                {cv::format("%d: from %dx%d", item, picture.cols, picture.rows), pictureOf(blob, item, params)});
        }
        sample::writePicture(output, {sample::sheetOf(panels, std::max(4, cvCeil(std::sqrt(panels.size()))))});
    });
}
