// Makes a B-mode picture from int16 RF: demodulation, delay-and-sum, and log compression.

#include "picture/picture.hpp"
#include "recording.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace {

namespace xcuda = cv::xcuda;

template <class Matrix>
cv::Mat bMode(const cv::Mat& rf, const sample::Description& description, double dynamicRange)
{
    sample::TensorLike<Matrix> iq;
    Matrix image;
    Matrix picture;
    xcuda::demodulate(sample::tensorFrom<Matrix>(rf), iq, description.plan.timing, description.bandwidth);
    xcuda::DelayAndSum(description.plan).apply(iq, image);
    xcuda::logCompress(image, picture, dynamicRange);
    return cv::Mat(picture);
}

} // namespace

int main(int argc, char** argv)
{
    return sample::run([&] {
        std::string recordingPath;
        std::string descriptionPath;
        std::string output = "xcuda-beamform.png";
        int frame = 0;
        double dynamicRange = 50;
        bool halves = false;
        CLI::App app("Makes a B-mode picture from plane-wave RF. With no files it simulates point scatterers.");
        auto* recording =
            app.add_option("recording", recordingPath, "Raw little-endian int16: frames x angles x elements x samples");
        recording->needs(app.add_option("description", descriptionPath, "A YAML file, such as samples/data/disk.yaml"));
        app.add_option("-o,--output", output, "The picture")->capture_default_str();
        app.add_option("--frame", frame, "Which frame, from 0")
            ->transform(sample::decimal)
            ->check(CLI::NonNegativeNumber)
            ->needs(recording);
        app.add_option("--range", dynamicRange, "The dynamic range in dB")
            ->check(sample::positive)
            ->capture_default_str();
        app.add_flag("--half", halves, "Interpolate in a half-float texture");
        sample::parse(app, argc, argv);

        sample::checkWritable(output);
        for (const std::string& input : {recordingPath, descriptionPath})
            sample::checkApart(output, "--output", input);
        const bool simulated = recording->empty();
        sample::Description description =
            simulated ? sample::simulatedDescription() : sample::readDescription(descriptionPath);
        if (halves)
            description.plan.storage = xcuda::DelayAndSum::Storage::HalfTexture;
        const cv::Mat rf =
            simulated ? sample::simulate(description) : sample::readFrame(recordingPath, description, frame);
        const cv::Mat picture =
            sample::onBestDevice([&](auto matrix) { return bMode<decltype(matrix)>(rf, description, dynamicRange); });
        if (cv::countNonZero(picture) == 0)
            std::cout << "The picture is black: the frame is silent, or x_mm and z_mm lie outside what was recorded\n";
        sample::writePicture(output, {sample::withAxes(picture, description.grid)});
    });
}
