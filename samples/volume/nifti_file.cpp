// nifti_clib reads and makes the headers. The voxels go through its znz layer directly: its own loader takes x.nii for
// x.nii.gz if both exist, turns NaN into 0, and allocates whatever a header claims.

#include "scan.hpp"
#include "support/codec_messages.hpp"
#include "support/files.hpp"

#include <nifti2_io.h>

#include <filesystem>
#include <map>

namespace sample {
namespace {

using Header = std::unique_ptr<nifti_image, void (*)(nifti_image*)>;

const std::map<int, int> depthOfDatatype{{DT_UINT8, CV_8U},   {DT_INT8, CV_8S},   {DT_UINT16, CV_16U},
                                         {DT_INT16, CV_16S},  {DT_INT32, CV_32S}, {DT_FLOAT32, CV_32F},
                                         {DT_FLOAT64, CV_64F}};

bool endsWith(const std::string& text, const std::string& end)
{
    return text.size() >= end.size() && cv::toLowerCase(text.substr(text.size() - end.size())) == end;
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

    const std::unique_ptr<znzptr, void (*)(znzFile)> file(znzopen(header.iname, "rb", int(zipped)),
                                                          [](znzFile open) { znzclose(open); });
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

/// Also fills in what the standard lets a header leave out.
void checkHeader(const std::string& path, nifti_image& header)
{
    if (header.nifti_type == NIFTI_FTYPE_ANALYZE || header.nifti_type == NIFTI_FTYPE_ASCII)
        cannot("read", path, "it is Analyze or text, which has no dependable scale or sides; convert it to NIfTI");
    if (path != header.fname && path != header.iname)
        cannot("read", path, std::string("it would be mistaken for ") + header.iname + "; name its .hdr file");
    if (std::string(header.fname) == header.iname)
        header.iname_offset = std::max<int64_t>(header.iname_offset, sizeof(nifti_1_header) + 4);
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

template <class Fields>
std::string headerBytes(const nifti_image& header, int (*convert)(const nifti_image*, Fields*))
{
    Fields fields{};
    CV_Assert(convert(&header, &fields) == 0);
    constexpr size_t noExtensions = 4;
    return std::string(reinterpret_cast<const char*>(&fields), sizeof(fields)) + std::string(noExtensions, 0);
}

Header headerOf(const Scan& scan)
{
    const cv::Vec3i& size = scan.grid.size;
    const std::array<int64_t, 8> dims{3, size[0], size[1], size[2], 1, 1, 1, 1};
    const auto datatype = std::find_if(depthOfDatatype.begin(), depthOfDatatype.end(),
                                       [&](const auto& pair) { return pair.second == scan.voxels.depth(); });
    Header header(nifti_make_new_nim(dims.data(), datatype->first, 0), nifti_image_free);
    nifti_image& h = *header;
    std::copy_n(scan.grid.indexToWorld.val, 16, &h.sto_xyz.m[0][0]);
    nifti_dmat44_to_quatern(h.sto_xyz, &h.quatern_b, &h.quatern_c, &h.quatern_d, &h.qoffset_x, &h.qoffset_y,
                            &h.qoffset_z, &h.dx, &h.dy, &h.dz, &h.qfac);
    // A quaternion cannot hold a shear, such as a tilted gantry's.
    const nifti_dmat44 rigid = nifti_quatern_to_dmat44(h.quatern_b, h.quatern_c, h.quatern_d, h.qoffset_x, h.qoffset_y,
                                                       h.qoffset_z, h.dx, h.dy, h.dz, h.qfac);
    h.qform_code = cv::norm(cv::Matx44d(&rigid.m[0][0]), scan.grid.indexToWorld) < 1e-3 ? scan.space : 0;
    h.sform_code = scan.space;
    h.xyz_units = NIFTI_UNITS_MM;
    const bool large = std::max({size[0], size[1], size[2]}) > INT16_MAX;
    h.nifti_type = large ? NIFTI_FTYPE_NIFTI2_1 : NIFTI_FTYPE_NIFTI1_1;
    nifti_set_iname_offset(&h, large ? 2 : 1);
    return header;
}

} // namespace

Scan readNifti(const std::string& path, int64_t index)
{
    checkReadable(path);
    const CodecMessages silenced;
    const Header header(nifti_image_read(path.c_str(), 0), nifti_image_free);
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
    const double unit = header->xyz_units == NIFTI_UNITS_METER    ? 1e3
                        : header->xyz_units == NIFTI_UNITS_MICRON ? 1e-3
                                                                  : 1;
    scan.grid = {{int(header->nx), int(header->ny), int(header->nz)},
                 cv::Matx44d::diag({unit, unit, unit, 1}) *
                     cv::Matx44d(&(affine ? header->sto_xyz : header->qto_xyz).m[0][0])};
    scan.space = affine ? header->sform_code : std::max(header->qform_code, 0);
    if (!cv::checkRange(scan.grid.indexToWorld) || cv::determinant(scan.grid.indexToWorld) == 0)
        cannot("read", path, "its header's matrix from voxels to the world has no inverse");
    return scan;
}

void checkNiftiName(const std::string& path)
{
    if (!endsWith(path, ".nii") && !endsWith(path, ".nii.gz"))
        cannot("write", path, "its name must end in .nii or .nii.gz");
}

void writeNifti(const std::string& path, const Scan& scan)
{
    checkNiftiName(path);
    const Header header = headerOf(scan);
    const std::string head = header->nifti_type == NIFTI_FTYPE_NIFTI2_1 ? headerBytes(*header, nifti_convert_nim2n2hdr)
                                                                        : headerBytes(*header, nifti_convert_nim2n1hdr);
    const size_t bytes = scan.voxels.total() * scan.voxels.elemSize();
    writeFile(path, [&](const std::string& draft) {
        const CodecMessages silenced;
        znzFile file = znzopen(draft.c_str(), "wb", int(endsWith(path, ".gz")));
        const bool written = file != nullptr && znzwrite(head.data(), 1, head.size(), file) == head.size() &&
                             znzwrite(scan.voxels.data, 1, bytes, file) == bytes;
        return znzclose(file) == 0 && written;
    });
}

} // namespace sample
