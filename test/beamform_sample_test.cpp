#include "reference/echo.hpp"
#include "support/programs.hpp"
#include "support/tensors.hpp"

#include <opencv2/imgcodecs.hpp>

namespace test {
namespace {

const std::string description = "elements: 32\npitch_mm: 0.3\nsamples: 300\nsampling_rate_mhz: 20\nfrequency_mhz: 5\n"
                                "start_time_us: 8\nx_mm: [-3, 3]\nz_mm: [8, 14]\n";

class BeamformSample : public SampleTest {
protected:
    /// Pixels of 0.01 mm, inside the margin that holds the axes.
    const cv::Rect inside{60, 60, 601, 601};

    /// The echo of one scatterer, at x = 1 mm and z = 12 mm.
    static cv::Mat echo()
    {
        const reference::Acquisition acquisition{
            reference::linearArray(32, 0.3e-3), {}, {reference::planeWave(0, 1540)}, 20e6, 8e-6, 5e6, 1540, 1, 0};
        cv::Mat rf;
        reference::modulate(reference::echoes(acquisition, {{1e-3, 0, 12e-3}}, 300), acquisition)
            .convertTo(rf, CV_16S, 30000);
        return rf;
    }

    void writeRf(const cv::Mat& rf) const { write("rf.i16", {rf.ptr<char>(), rf.total() * rf.elemSize()}); }

    cv::Mat pictureFor(const std::string& yaml, const std::string& frame = "0") const
    {
        write("rf.yaml", yaml);
        EXPECT_TRUE(succeeds({"beamform", "rf.i16", "rf.yaml", "--frame", frame, "-o", "out.png"}));
        return cv::imread(path("out.png"), cv::IMREAD_GRAYSCALE);
    }
};

TEST_F(BeamformSample, SimulatesScatterersWithNoFile)
{
    ASSERT_TRUE(succeeds({"beamform", "--half"}));
    const cv::Mat picture = cv::imread(path("xcuda-beamform.png"), cv::IMREAD_GRAYSCALE);
    cv::Mat spots;
    EXPECT_EQ(cv::connectedComponents(picture({60, 60, 451, 601}) > 150, spots), 1 + 12);
}

TEST_F(BeamformSample, DrawsAScattererAtItsPlaceFromAnyLayout)
{
    writeRf(echo());
    const cv::Mat picture = pictureFor(description);
    std::vector<cv::Point> bright;
    cv::findNonZero(picture(inside) > 245, bright);
    EXPECT_NEAR(cv::mean(bright)[0], 400, 2);
    EXPECT_NEAR(cv::mean(bright)[1], 400, 2);

    std::string fromWindows = "\xEF\xBB\xBF";
    for (const char letter : description)
        fromWindows += letter == '\n' ? " # é\r\n" : std::string(1, letter);
    EXPECT_TRUE(sameBytes(pictureFor(fromWindows), picture));
    std::string fromOldMacs = description;
    std::replace(fromOldMacs.begin(), fromOldMacs.end(), '\n', '\r');
    EXPECT_TRUE(sameBytes(pictureFor(fromOldMacs), picture));

    cv::Mat frames = cv::Mat::zeros(300, 32, CV_16S);
    frames.push_back(cv::Mat(echo().t()));
    writeRf(frames);
    EXPECT_TRUE(sameBytes(pictureFor(description + "frames: 2\ninnermost: elements", "1"), picture));
}

TEST_F(BeamformSample, RefusesWhatDoesNotFitInOneLine)
{
    writeRf(echo());
    for (const auto& [yaml, words] :
         {std::pair<std::string, std::string>(description + "frames: 3",
                                              "it has 19200 bytes, and the description needs 57600"),
          {description + "sound_speed: 1480", "sound_speed is not a known key"},
          {description + "samples: 300", "samples is given twice"},
          {description + "f_number: 1,5", "f_number on line 9 must be"},
          {description + "angles_deg: [0", "is not YAML"},
          {"elements: 32", "pitch_mm is missing"},
          {"hello", "key: value"}}) {
        write("rf.yaml", yaml);
        EXPECT_TRUE(fails({"beamform", "rf.i16", "rf.yaml"}, words));
    }
    EXPECT_TRUE(fails({"beamform", "rf.i16"}, "description"));
    std::filesystem::create_symlink("rf.i16", path("link.png"));
    EXPECT_TRUE(fails({"beamform", "rf.i16", "rf.yaml", "-o", "link.png"}, "it would replace rf.i16"));
}

} // namespace
} // namespace test
