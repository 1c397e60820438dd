#include "support/programs.hpp"
#include "support/volumes.hpp"
#include "volume/scan.hpp"

#include <nifti2_io.h>
#include <opencv2/imgcodecs.hpp>

#include <set>

namespace test {
namespace {

using sample::readNifti;
using sample::Scan;
using VolumeSample = SampleTest;

ON_EVERY_PLACE(RealVolume);

std::set<double> valuesIn(const cv::Mat& voxels)
{
    const cv::Mat_<double> values(voxels);
    return {values.begin(), values.end()};
}

/// The centre of mass of the voxels above a level, in the world.
cv::Vec4d brightCentre(const Scan& scan, double level)
{
    std::vector<cv::Point> bright;
    cv::findNonZero(stacked(scan.voxels) > level, bright);
    cv::Vec4d sum;
    for (const cv::Point& at : bright) {
        const std::div_t row = std::div(at.y, scan.grid.size[1]);
        sum += cv::Vec4d(at.x, row.rem, row.quot, 1);
    }
    return scan.grid.indexToWorld * (sum / sum[3]);
}

/// A NIfTI-1 file of 2 x 1 x 1 voxels, written field by field.
template <class T>
std::string niftiOf(
    int datatype, const std::vector<T>& values, const std::function<void(nifti_1_header&)>& change = [](auto&) {})
{
    nifti_1_header header{};
    header.sizeof_hdr = sizeof(header);
    std::copy_n(std::array<short, 5>{4, 2, 1, 1, short(values.size() / 2)}.begin(), 5, header.dim);
    std::fill_n(header.pixdim, 8, 1);
    header.datatype = short(datatype);
    header.bitpix = 8 * sizeof(T);
    header.vox_offset = sizeof(header) + 4;
    std::copy_n("n+1", 4, header.magic);
    change(header);
    return std::string(reinterpret_cast<const char*>(&header), sizeof(header)) + std::string(4, 0) +
           std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

using Header = std::unique_ptr<nifti_image, void (*)(nifti_image*)>;

Header headerOf(const std::string& path)
{
    return {nifti_image_read(path.c_str(), 0), nifti_image_free};
}

/// Writes floats through nifti_clib. The name's extension chooses one file or a pair.
void saveNifti(const std::string& path, std::vector<int64_t> sides, const std::function<void(nifti_image&)>& change)
{
    sides.insert(sides.begin(), int64_t(sides.size()));
    sides.resize(8, 1);
    const Header image(nifti_make_new_nim(sides.data(), DT_FLOAT32, 1), nifti_image_free);
    ASSERT_EQ(nifti_set_filenames(image.get(), path.c_str(), 0, 1), 0);
    change(*image);
    nifti_image_write(image.get());
}

cv::Matx44d matrixOf(const nifti_dmat44& form)
{
    return cv::Matx44d(&form.m[0][0]);
}

TEST_F(VolumeSample, LeavesAMapThatIsMaskedByNanUnchanged)
{
    Scan map;
    map.grid = {{9, 8, 7}, {0.81, -0.44, 1.14, -115.3, 0.47, 0.88, 0.06, 97.7, -0.34, 0.16, 2.79, 20.1, 0, 0, 0, 1}};
    cv::Mat values = noise({9, 56}, CV_32F);
    map.voxels = shaped(values.setTo(NAN, values < 0), shapeOf(map.grid.size));
    sample::writeNifti(path("map.nii"), map);
    for (const std::string filter : {"linear", "bspline"}) {
        ASSERT_TRUE(succeeds({"volume", "map.nii", "same.nii", "--filter", filter}));
        cv::Mat result = stacked(readNifti(path("same.nii")).voxels);
        cv::patchNaNs(result, -9);
        cv::patchNaNs(values, -9);
        EXPECT_TRUE(sameBytes(result, values)) << filter;
    }
}

TEST_F(VolumeSample, DoesNotDarkenTheOuterSlicesOfATurnedScan)
{
    Scan scan;
    scan.grid = {{9, 9, 4}, cv::Matx44d::diag({3, 3, 3, 1})};
    scan.voxels = shaped(filled({9, 36}, CV_16S, 100), shapeOf(scan.grid.size));
    scan.voxels.at<int16_t>(2, 0, 0) = -1000;
    sample::writeNifti(path("ct.nii"), scan);
    ASSERT_TRUE(succeeds({"volume", "ct.nii", "fine.nii", "--spacing", "1", "--turn", "0,0,15"}));
    const cv::Mat fine = readNifti(path("fine.nii")).voxels;
    EXPECT_EQ(fine.at<int16_t>(0, 13, 13), 100);
    EXPECT_EQ(fine.at<int16_t>(11, 13, 13), 100);
}

TEST_P(RealVolume, MatchesSciPy)
{
    NEED_TEST_DATA();
    const cv::Matx34d matrix(1.5, -0.4, 0.125, 20, 0.375, 1.25, -0.25, 2, -0.0625, 0.09375, 0.875, 4);
    const cv::Vec3i size(64, 64, 24);
    cv::Mat ct;
    readNifti(testData("volumes/example_ct_sm.nii.gz")).voxels.convertTo(ct, CV_32F);
    for (const auto& [name, flags, border] :
         {std::tuple<std::string, int, int>("linear", cv::INTER_LINEAR, cv::BORDER_CONSTANT),
          {"bspline", xcuda::INTER_BSPLINE, cv::BORDER_REFLECT_101}}) {
        const cv::Mat expected = stacked(readNifti(testData("volumes/expected_ct_" + name + ".nii.gz")).voxels);
        const cv::Mat result = runOnTensors(GetParam(), ct, shapeOf(size), CV_32F,
                                            warping3D(matrix, size, flags, {cv::Vec3i::all(border), -1024}));
        EXPECT_TRUE(within(result, expected, 0.05));
        std::cout << name << " is within " << cv::norm(result, expected, cv::NORM_INF) << " HU of SciPy\n";
    }
}

TEST_F(VolumeSample, TurnsLabelsWithNoNewValue)
{
    NEED_TEST_DATA();
    const std::string labels = testData("volumes/example_seg.nii.gz");
    ASSERT_TRUE(succeeds({"volume", labels, "out.nii", "--turn", "5,10,30", "--spacing", "2", "--filter", "label"}));
    const std::set<double> before = valuesIn(readNifti(labels).voxels);
    const std::set<double> after = valuesIn(readNifti(path("out.nii")).voxels);
    EXPECT_TRUE(std::includes(before.begin(), before.end(), after.begin(), after.end()));
    EXPECT_GT(after.size(), before.size() * 3 / 4);
}

TEST_F(VolumeSample, OpensRealFilesWithNibabelsValues)
{
    NEED_TEST_DATA();
    struct Expected {
        std::string name;
        int volume;
        double mean, atOneTwoZero;
        cv::Vec4d world; ///< Of that voxel.
    };
    for (const Expected& expected :
         {Expected{"example_ct_sm.nii.gz", 0, -354.095, -1023.000, {-174.956, 17.319, 94.302, 1}},
          Expected{"t2.nii.gz", 0, 130.967, 197.000, {-32.219, 30.787, -17.322, 1}},
          Expected{"anatomical.nii", 0, 8401.067, 4937.000, {30.000, -36.000, -16.000, 1}},
          Expected{"functional.nii", 7, 3633.892, 3755.219, {28.000, -32.000, 0.000, 1}}}) {
        ASSERT_TRUE(succeeds({"volume", testData("volumes/" + expected.name), "out.nii.gz", "--volume",
                              std::to_string(expected.volume)}));
        const Scan scan = readNifti(path("out.nii.gz"));
        EXPECT_NEAR(cv::mean(scan.voxels)[0], expected.mean, 1e-2) << expected.name;
        EXPECT_NEAR(reference::toDoubles(scan.voxels).at<double>(0, 2, 1), expected.atOneTwoZero, 1e-2)
            << expected.name;
        EXPECT_LT(cv::norm(scan.grid.indexToWorld * cv::Vec4d(1, 2, 0, 1) - expected.world), 1e-2) << expected.name;
    }
    EXPECT_NE(contents("stdout").find("this is volume 7"), std::string::npos);
}

TEST_F(VolumeSample, KeepsThingsInTheirPlaceInTheWorld)
{
    // The phantom's bright spot is 35 mm to the patient's left, and a quarter turn about z takes it to the back.
    ASSERT_TRUE(succeeds({"volume", "--spacing", "1.5,2.5,1.7"}));
    EXPECT_LT(cv::norm(brightCentre(readNifti(path("xcuda-volume.nii.gz")), 1000) - cv::Vec4d(-35, 0, 0, 1)), 0.5);
    ASSERT_TRUE(
        succeeds({"volume", "xcuda-volume.nii.gz", "turned é.nii", "--turn", "0,0,90", "--filter", "hardware"}));
    EXPECT_LT(cv::norm(brightCentre(readNifti(path("turned é.nii")), 1000) - cv::Vec4d(0, -35, 0, 1)), 0.5);
}

TEST_F(VolumeSample, DrawsOnePictureWhateverTheOrderOfTheAxes)
{
    ASSERT_TRUE(succeeds({"volume", "--spacing", "4", "--picture", "plain.png"}));
    Scan scan = readNifti(path("xcuda-volume.nii.gz"));
    const cv::Vec3i size = scan.grid.size;
    const cv::Matx44d newToOld(0, 0, -1, size[0] - 1, 1, 0, 0, 0, 0, -1, 0, size[2] - 1, 0, 0, 0, 1);
    scan.grid.size = {size[1], size[2], size[0]};
    scan.grid.indexToWorld = scan.grid.indexToWorld * newToOld;
    xcuda::warpAffine3D(scan.voxels, scan.voxels, newToOld.get_minor<3, 4>(0, 0), scan.grid.size,
                        cv::INTER_NEAREST | cv::WARP_INVERSE_MAP);
    sample::writeNifti(path("permuted.nii"), scan);
    ASSERT_TRUE(succeeds({"volume", "permuted.nii", "--window", "150,2300", "--picture", "permuted.png"}));
    EXPECT_TRUE(within(cv::imread(path("permuted.png")), cv::imread(path("plain.png")), 1));
}

TEST_F(VolumeSample, ReadsEveryRealTypeWithItsScale)
{
    const auto valuesOf = [&](const std::string& file, int volume = 0) {
        write("in.nii", file);
        return stacked(readNifti(path("in.nii"), volume).voxels);
    };
    EXPECT_TRUE(sameBytes(valuesOf(niftiOf<double>(DT_FLOAT64, {614454277, 0})), imageOf(CV_32S, {614454277, 0})));
    EXPECT_TRUE(sameBytes(valuesOf(niftiOf<uint8_t>(DT_UINT8, {7, 8}, [](auto& header) { header.vox_offset = 0; })),
                          imageOf(CV_8U, {7, 8})));
    EXPECT_TRUE(sameBytes(
        valuesOf(niftiOf<uint8_t>(DT_UINT8, {7, 8}, [](auto& header) { header.dim[0] = 2, header.dim[3] = 0; })),
        imageOf(CV_8U, {7, 8})));
    EXPECT_TRUE(sameBytes(valuesOf(niftiOf<int8_t>(DT_INT8, {-128, 5})), imageOf(CV_16S, {-128, 5})));
    EXPECT_TRUE(
        sameBytes(valuesOf(niftiOf<int64_t>(DT_INT64, {1, 2, 20000001, -4}), 1), imageOf(CV_32S, {20000001, -4})));
    EXPECT_TRUE(sameBytes(valuesOf(niftiOf<double>(DT_FLOAT64, {0.25, INFINITY})), imageOf(CV_32F, {0.25, INFINITY})));
    EXPECT_TRUE(
        sameBytes(valuesOf(niftiOf<uint16_t>(DT_UINT16, {0, 65535},
                                             [](auto& header) { header.scl_slope = 0.5, header.scl_inter = -1024; })),
                  imageOf(CV_32F, {-1024, 31743.5})));
}

TEST_F(VolumeSample, ReadsTheFileThatItIsGivenAndNotItsNamesake)
{
    ASSERT_TRUE(succeeds({"volume", "--spacing", "8"}));
    const cv::Mat voxels = readNifti(path("xcuda-volume.nii.gz")).voxels;
    write("xcuda-volume.nii", niftiOf<uint8_t>(DT_UINT8, std::vector<uint8_t>(60000)));
    EXPECT_TRUE(sameBytes(stacked(readNifti(path("xcuda-volume.nii.gz")).voxels), stacked(voxels)));
}

TEST_F(VolumeSample, TakesNoExtensionForVoxels)
{
    std::string file = niftiOf<uint8_t>(DT_UINT8, {7, 8}, [](auto& header) { header.vox_offset = 0; });
    file[sizeof(nifti_1_header)] = 1;
    write("in.nii", file);
    EXPECT_TRUE(fails({"volume", "in.nii", "out.nii"}, "vox_offset"));
}

TEST_F(VolumeSample, CarriesWhatStillHoldsOfTheHeader)
{
    const std::string note = "a note that is longer than sixteen bytes";
    for (const std::string name : {"in.nii.gz", "pair.hdr"}) {
        saveNifti(path(name), {4, 4, 4, 3}, [&](nifti_image& h) {
            h.intent_code = NIFTI_INTENT_FTEST, h.intent_p1 = 3, h.intent_p2 = 17;
            std::strcpy(h.intent_name, "faces");
            std::strcpy(h.descrip, "second run");
            std::strcpy(h.aux_file, "colours.lut");
            h.cal_min = -1, h.cal_max = 8;
            h.time_units = NIFTI_UNITS_SEC, h.dt = 2, h.toffset = 10;
            h.phase_dim = 2, h.slice_dim = 3, h.slice_code = NIFTI_SLICE_ALT_INC;
            nifti_add_extension(&h, note.c_str(), int(note.size()) + 1, NIFTI_ECODE_COMMENT);
            nifti_add_extension(&h, "<a/>", 5, NIFTI_ECODE_XCEDE);
            static_cast<float*>(h.data)[2 * 64] = 5;
        });
        ASSERT_TRUE(succeeds({"volume", name, "out.nii", "--volume", "2"}));
        const Header h = headerOf(path("out.nii"));
        EXPECT_EQ(std::tuple(h->intent_code, h->intent_p1, h->intent_p2), std::tuple(NIFTI_INTENT_FTEST, 3, 17));
        EXPECT_STREQ(h->intent_name, "faces");
        EXPECT_STREQ(h->descrip, "second run");
        EXPECT_STREQ(h->aux_file, "colours.lut");
        EXPECT_EQ(std::tuple(h->cal_min, h->cal_max), std::tuple(-1, 8));
        EXPECT_EQ(std::tuple(h->time_units, h->dt, h->toffset), std::tuple(NIFTI_UNITS_SEC, 2, 14));
        EXPECT_EQ(std::tuple(h->phase_dim, h->slice_dim, h->slice_code), std::tuple(2, 3, NIFTI_SLICE_ALT_INC));
        ASSERT_EQ(h->num_ext, 2);
        EXPECT_EQ(h->ext_list[0].edata, note);
        EXPECT_EQ(h->ext_list[1].ecode, NIFTI_ECODE_XCEDE);
        EXPECT_EQ(readNifti(path("out.nii")).voxels.at<float>(0, 0, 0), 5);
    }
    ASSERT_TRUE(succeeds({"volume", "in.nii.gz", "out.nii", "--spacing", "0.5"}));
    EXPECT_EQ(headerOf(path("out.nii"))->phase_dim, 2);
    EXPECT_EQ(headerOf(path("out.nii"))->slice_code, 0);
    ASSERT_TRUE(succeeds({"volume", "in.nii.gz", "out.nii", "--turn", "0,0,90"}));
    EXPECT_EQ(headerOf(path("out.nii"))->phase_dim, 0);
}

TEST_F(VolumeSample, CarriesNoIntentOfAVectorToOneComponent)
{
    saveNifti(path("in.nii"), {2, 2, 2, 1, 3}, [](nifti_image& h) { h.intent_code = NIFTI_INTENT_DISPVECT; });
    ASSERT_TRUE(succeeds({"volume", "in.nii", "out.nii"}));
    EXPECT_EQ(headerOf(path("out.nii"))->intent_code, NIFTI_INTENT_NONE);
    saveNifti(path("in.nii"), {2, 2, 2}, [](nifti_image& h) { h.intent_code = NIFTI_INTENT_LABEL; });
    ASSERT_TRUE(succeeds({"volume", "in.nii", "out.nii"}));
    EXPECT_EQ(headerOf(path("out.nii"))->intent_code, NIFTI_INTENT_LABEL);
    EXPECT_NE(contents("stdout").find("--filter label"), std::string::npos);
}

TEST_F(VolumeSample, MovesAQformThatIsUnlikeTheSformToTheNewGrid)
{
    saveNifti(path("in.nii"), {6, 5, 4}, [](nifti_image& h) {
        h.qform_code = NIFTI_XFORM_SCANNER_ANAT, h.sform_code = NIFTI_XFORM_MNI_152;
        h.quatern_b = 0.1, h.quatern_d = 0.3, h.qoffset_x = 40, h.qfac = -1;
        h.dx = 2, h.dy = 3, h.dz = 4;
        h.sto_xyz = {{{2.2, 0.3, 0, -10}, {0, 2.9, 0.1, 7}, {0, 0, 4.4, 1}, {0, 0, 0, 1}}};
    });
    ASSERT_TRUE(succeeds({"volume", "in.nii", "out.nii", "--spacing", "1.3", "--turn", "0,0,20"}));
    const Header before = headerOf(path("in.nii"));
    const Header after = headerOf(path("out.nii"));
    EXPECT_EQ(after->qform_code, NIFTI_XFORM_SCANNER_ANAT);
    EXPECT_EQ(after->sform_code, NIFTI_XFORM_MNI_152);
    const auto atlasToScanner = [](const Header& h) { return matrixOf(h->qto_xyz) * matrixOf(h->sto_xyz).inv(); };
    EXPECT_LT(cv::norm(atlasToScanner(after), atlasToScanner(before)), 1e-4);
    EXPECT_GT(after->nx, before->nx);
}

TEST_F(VolumeSample, ReadsAndWritesNifti2FromByte544)
{
    nifti_2_header header{};
    header.sizeof_hdr = sizeof(header);
    std::copy_n("n+2\0\r\n\32\n", 8, header.magic);
    std::copy_n(std::array{3, 40000, 1, 1}.begin(), 4, header.dim);
    std::fill_n(header.pixdim, 8, 1);
    header.datatype = DT_UINT8;
    header.bitpix = 8;
    const cv::Mat voxels = noise({40000, 1}, CV_8U);
    const std::string bytes(voxels.ptr<char>(), voxels.total());
    write("in.nii", std::string(reinterpret_cast<const char*>(&header), sizeof(header)) + std::string(4, 0) + bytes);
    ASSERT_TRUE(succeeds({"volume", "in.nii", "out.nii"}));
    EXPECT_EQ(headerOf(path("out.nii"))->iname_offset, 544);
    EXPECT_EQ(contents("out.nii").substr(0, 12), contents("in.nii").substr(0, 12));
    EXPECT_TRUE(contents("out.nii").substr(544) == bytes);
}

TEST_F(VolumeSample, NeverReplacesAFileByPartOfIt)
{
    namespace fs = std::filesystem;
    for (const std::string name : {"series.nii", "pair.hdr"})
        saveNifti(path(name), {2, 2, 2, 3}, [](nifti_image&) {});
    const auto everything = [&] { return contents("series.nii") + contents("pair.hdr") + contents("pair.img"); };
    const std::string before = everything();
    fs::create_symlink("series.nii", path("soft.nii"));
    fs::create_hard_link(path("series.nii"), path("hard.nii"));
    fs::create_symlink("pair.img", path("voxels.nii"));
    fs::create_symlink("pair.hdr", path("header.nii"));
    fs::create_symlink("series.nii", path("soft.png"));
    for (const std::string& same : std::vector<std::string>{"series.nii", path("./series.nii"), "soft.nii", "hard.nii"})
        EXPECT_TRUE(fails({"volume", "series.nii", same}, "replace the 3 volumes")) << same;
    EXPECT_TRUE(fails({"volume", "pair.hdr", "voxels.nii"}, "it would replace"));
    EXPECT_TRUE(fails({"volume", "pair.img", "header.nii"}, "it would replace"));
    EXPECT_TRUE(fails({"volume", "series.nii", "--picture", "soft.png"}, "--picture"));
    EXPECT_TRUE(everything() == before);

    ASSERT_TRUE(succeeds({"volume", "series.nii", "one.nii"}));
    EXPECT_TRUE(succeeds({"volume", "one.nii", "one.nii", "--spacing", "0.5"}));
    EXPECT_EQ(headerOf(path("one.nii"))->nx, 4);
}

TEST_F(VolumeSample, RefusesBadFilesInOneLine)
{
    ASSERT_TRUE(succeeds({"volume", "--spacing", "5"}));
    const std::string whole = contents("xcuda-volume.nii.gz");
    write("cut.nii.gz", whole.substr(0, whole.size() / 2));
    EXPECT_TRUE(fails({"volume", "cut.nii.gz"}, "cut short"));
    write("sum.nii.gz", whole.substr(0, whole.size() - 8) + "abcd" + whole.substr(whole.size() - 4));
    EXPECT_TRUE(fails({"volume", "sum.nii.gz"}, "damaged"));
    write("vast.nii", niftiOf<float>(DT_FLOAT32, {1, 2}, [](auto& header) { std::fill_n(header.dim + 1, 4, 32767); }));
    EXPECT_TRUE(fails({"volume", "vast.nii"}, "its header claims"));
    write("colour.nii", niftiOf<uint32_t>(DT_RGBA32, {1, 2}));
    EXPECT_TRUE(fails({"volume", "colour.nii"}, "RGBA32"));
    write("wide.nii", niftiOf<uint32_t>(DT_UINT32, {4000000001, 2}));
    EXPECT_TRUE(fails({"volume", "wide.nii", "--filter", "label"}, "would change"));
    write("old.hdr", niftiOf<uint8_t>(DT_UINT8, {1, 2}, [](auto& header) { header.magic[0] = 0; }));
    EXPECT_TRUE(fails({"volume", "old.hdr"}, "Analyze"));
    write("text.nii", "not a volume");
    EXPECT_TRUE(fails({"volume", "text.nii"}, "not a NIfTI file"));
    EXPECT_TRUE(fails({"volume", "missing.nii"}, "No such file"));
    EXPECT_TRUE(fails({"volume", "xcuda-volume.nii.gz", "--volume", "1"}, "no volume 1"));
    EXPECT_TRUE(fails({"volume", "xcuda-volume.nii.gz", "out.png"}, ".nii.gz"));
    EXPECT_TRUE(fails({"volume", "xcuda-volume.nii.gz", "nowhere/out.nii"}, "cannot write"));
    EXPECT_TRUE(fails({"volume", "--spacing", "0.001"}, "GB"));
    EXPECT_TRUE(fails({"volume", "--spacing", "0"}, "the spacing is 0"));
    EXPECT_EQ(contents("xcuda-volume.nii.gz"), whole);
}

} // namespace
} // namespace test
