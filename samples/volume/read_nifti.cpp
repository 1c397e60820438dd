// nifti_clib reads the header. The voxels go through its znz layer directly: its own loader takes x.nii for
// x.nii.gz if both exist, turns NaN into 0, and allocates whatever a header claims.

#include "nifti_header.hpp"
#include "silence.hpp"
#include "support/files.hpp"

#include <filesystem>

namespace sample {
namespace {

using File = std::unique_ptr<znzptr, void (*)(znzFile)>;

File opened(const char* name)
{
    return {znzopen(name, "rb", nifti_is_gzfile(name)), [](znzFile open) { znzclose(open); }};
}

/// Reads the whole file, which finds a cut or a wrong checksum anywhere, and keeps one volume.
std::vector<uchar> readVoxels(const std::string& path, const nifti_image& header, int64_t index, int64_t volumes)
{
    const double claimed = double(header.nx) * double(header.ny) * double(header.nz) * header.nbyper * double(volumes);
    const bool zipped = nifti_is_gzfile(header.iname) != 0;
    constexpr double bestZipRatio = 1032;
    checkReadable(header.iname);
    const auto fileBytes = double(std::filesystem::file_size(header.iname));
    const auto cutShort = [&] {
        cannot("read", path,
               cv::format("it is cut short or damaged: its header claims %.0f bytes of voxels, and the file has %.0f%s",
                          claimed, fileBytes, zipped ? ", compressed" : ""));
    };
    if (claimed > fileBytes * (zipped ? bestZipRatio : 1))
        cutShort();

    const File file = opened(header.iname);
    if (!file || znzseek(file.get(), header.iname_offset, SEEK_SET) < 0)
        cutShort();
    const size_t bytes = header.nx * header.ny * header.nz * header.nbyper;
    std::vector<uchar> kept;
    std::vector<uchar> piece(std::min<size_t>(bytes, 1 << 22));
    for (int64_t volume = 0; volume < volumes; ++volume) {
        for (size_t done = 0; done < bytes; done += piece.size()) {
            const size_t count = std::min(piece.size(), bytes - done);
            if (znzread(piece.data(), 1, count, file.get()) != count)
                cutShort();
            if (volume == index)
                kept.insert(kept.end(), piece.data(), piece.data() + count);
        }
    }
    if (znzread(piece.data(), 1, 1, file.get()) > 1) // It gives -1 for a wrong checksum.
        cutShort();
    if (header.swapsize > 1 && header.byteorder != nifti_short_order())
        nifti_swap_Nbytes(int64_t(bytes) / header.swapsize, header.swapsize, kept.data());
    return kept;
}

template <class T>
cv::Mat asDoubles(const std::vector<uchar>& bytes, const std::vector<int>& shape)
{
    cv::Mat doubles(shape, CV_64F);
    std::copy_n(reinterpret_cast<const T*>(bytes.data()), doubles.total(), doubles.ptr<double>());
    return doubles;
}

cv::Mat valuesOf(std::vector<uchar> bytes, const nifti_image& header, bool& rounded)
{
    const std::vector shape{int(header.nz), int(header.ny), int(header.nx)};
    const cv::Mat stored = header.datatype == DT_UINT32  ? asDoubles<uint32_t>(bytes, shape)
                           : header.datatype == DT_INT64 ? asDoubles<int64_t>(bytes, shape)
                           : header.datatype == DT_UINT64
                               ? asDoubles<uint64_t>(bytes, shape)
                               : cv::Mat(shape, depthOfDatatype.at(header.datatype), bytes.data());
    cv::Mat values;
    if (header.scl_slope != 0 && (header.scl_slope != 1 || header.scl_inter != 0)) {
        stored.convertTo(values, CV_32F, header.scl_slope, header.scl_inter);
    } else if (stored.depth() == CV_64F) {
        // Floats, unless they would change whole numbers, such as an atlas's labels.
        cv::Mat integers;
        stored.convertTo(integers, CV_32S);
        stored.convertTo(values, CV_32F);
        const auto holdsAll = [&](const cv::Mat& narrow) {
            return cv::countNonZero(cv::Mat_<double>(narrow) != stored) == 0;
        };
        if (holdsAll(integers) && (header.datatype != DT_FLOAT64 || !holdsAll(values)))
            values = integers;
        rounded = !holdsAll(values);
    } else {
        stored.convertTo(values, stored.depth() == CV_8S ? CV_16S : -1);
    }
    return values;
}

int64_t headerSizeOf(const std::string& path)
{
    int version = 0;
    std::free(nifti_read_header(path.c_str(), &version, 0));
    return version == 2 ? sizeof(nifti_2_header) : sizeof(nifti_1_header);
}

/// Where the voxels of a single file start. An offset that is too small means right after the header.
int64_t voxelOffsetOf(const std::string& path, const nifti_image& header)
{
    const int64_t headerSize = headerSizeOf(path);
    if (header.iname_offset >= headerSize + extensionFlagBytes)
        return header.iname_offset;
    const File file = opened(header.fname);
    char extended = 0;
    if (file && znzseek(file.get(), headerSize, SEEK_SET) >= 0 && znzread(&extended, 1, 1, file.get()) == 1 &&
        extended != 0)
        cannot("read", path, "it has extensions, and its vox_offset does not say where they end");
    return headerSize + extensionFlagBytes;
}

/// Also fills in what the standard lets a header leave out.
void checkHeader(const std::string& path, nifti_image& header)
{
    if (header.nifti_type == NIFTI_FTYPE_ANALYZE || header.nifti_type == NIFTI_FTYPE_ASCII)
        cannot("read", path, "it is Analyze or text, which has no dependable scale or sides; convert it to NIfTI");
    if (path != header.fname && path != header.iname)
        cannot("read", path, std::string("it would be mistaken for ") + header.iname + "; name its .hdr file");
    if (std::string(header.fname) == header.iname)
        header.iname_offset = voxelOffsetOf(path, header);
    header.ny = header.ndim < 2 ? 1 : header.ny;
    header.nz = header.ndim < 3 ? 1 : header.nz;

    constexpr int64_t maxSide = 1 << 24;
    if (std::max({header.nx, header.ny, header.nz}) > maxSide)
        cannot("read", path, "its header claims a side of more than " + std::to_string(maxSide) + " voxels");
    const int type = header.datatype;
    if (depthOfDatatype.count(type) == 0 && type != DT_UINT32 && type != DT_INT64 && type != DT_UINT64)
        cannot("read", path,
               std::string("its voxels are ") + nifti_datatype_string(type) + ", and not one real number each");
}

} // namespace

Scan readNifti(const std::string& path, int64_t index)
{
    checkReadable(path);
    const Silence silence;
    Header header(nifti_image_read(path.c_str(), 0), nifti_image_free);
    if (!header)
        cannot("read", path,
               "it is not a NIfTI file named .nii, .nii.gz or .hdr, or its header is cut short or damaged");
    checkHeader(path, *header);

    Scan scan;
    double volumes = 1;
    for (int i = 4; i <= header->ndim; ++i)
        volumes *= double(header->dim[i]);
    scan.volumes = int64_t(std::min(volumes, 0x1p60));
    if (index >= scan.volumes)
        cannot("read", path,
               "it has no volume " + std::to_string(index) + "; the last is " + std::to_string(scan.volumes - 1));
    scan.voxels = valuesOf(readVoxels(path, *header, index, scan.volumes), *header, scan.rounded);

    const bool affine = header->sform_code > 0;
    scan.grid = {{int(header->nx), int(header->ny), int(header->nz)},
                 inMillimetres(*header, affine ? header->sto_xyz : header->qto_xyz)};
    scan.space = affine ? header->sform_code : std::max(header->qform_code, 0);
    if (!cv::checkRange(scan.grid.indexToWorld) || cv::determinant(scan.grid.indexToWorld) == 0)
        cannot("read", path, "its header's matrix from voxels to the world has no inverse");

    scan.labels = header->intent_code == NIFTI_INTENT_LABEL || header->intent_code == NIFTI_INTENT_NEURONAME;
    scan.files = {header->fname};
    if (scan.files[0] != header->iname)
        scan.files.emplace_back(header->iname);
    scan.origin = std::make_shared<NiftiOrigin>(NiftiOrigin{std::move(header), scan.grid, index});
    return scan;
}

} // namespace sample
