// nifti_clib makes the header. The file goes through its znz layer directly, as its own writer reports no failure.

#include "nifti_header.hpp"
#include "silence.hpp"
#include "support/files.hpp"

namespace sample {
namespace {

bool endsWith(const std::string& text, const std::string& end)
{
    return text.size() >= end.size() && cv::toLowerCase(text.substr(text.size() - end.size())) == end;
}

template <class T>
std::string bytesOf(const T& value)
{
    return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

nifti_dmat44 formOf(const cv::Matx44d& matrix)
{
    nifti_dmat44 form{};
    std::copy_n(matrix.val, 16, &form.m[0][0]);
    return form;
}

/// It also sets the voxels' sizes, which are part of it.
void setQform(nifti_image& h, const cv::Matx44d& indexToWorld, int space)
{
    nifti_dmat44_to_quatern(formOf(indexToWorld), &h.quatern_b, &h.quatern_c, &h.quatern_d, &h.qoffset_x, &h.qoffset_y,
                            &h.qoffset_z, &h.dx, &h.dy, &h.dz, &h.qfac);
    // A quaternion cannot hold a shear, such as a tilted gantry's.
    const nifti_dmat44 rigid = nifti_quatern_to_dmat44(h.quatern_b, h.quatern_c, h.quatern_d, h.qoffset_x, h.qoffset_y,
                                                       h.qoffset_z, h.dx, h.dy, h.dz, h.qfac);
    h.qform_code = cv::norm(cv::Matx44d(&rigid.m[0][0]), indexToWorld) < 1e-3 ? space : 0;
}

/// Whether an intent describes one volume alone. That of a vector's component, or of a test's parameter, does not.
bool intentHolds(const nifti_image& from, int64_t volumes)
{
    const bool ofEachValue = from.intent_code <= NIFTI_INTENT_NEURONAME || from.intent_code == NIFTI_INTENT_DIMLESS;
    return volumes == 1 || (volumes == from.nt && ofEachValue);
}

void carryOver(const Scan& scan, nifti_image& to)
{
    const NiftiOrigin& origin = *scan.origin;
    const nifti_image& from = *origin.header;
    const cv::Matx44d newToOldIndex = origin.grid.indexToWorld.inv() * scan.grid.indexToWorld;
    if (from.qform_code > 0)
        setQform(to, inMillimetres(from, from.qto_xyz) * newToOldIndex, from.qform_code);

    CV_Assert(nifti_copy_extensions(&to, &from) == 0);
    std::copy_n(from.descrip, sizeof(to.descrip), to.descrip);
    std::copy_n(from.aux_file, sizeof(to.aux_file), to.aux_file);
    to.cal_min = from.cal_min;
    to.cal_max = from.cal_max;
    to.time_units = from.time_units;
    to.dt = from.dt;
    to.toffset = from.toffset + (from.ndim < 4 ? 0 : from.dt * double(origin.volume % from.nt));

    if (intentHolds(from, scan.volumes)) {
        to.intent_code = from.intent_code;
        to.intent_p1 = from.intent_p1;
        to.intent_p2 = from.intent_p2;
        to.intent_p3 = from.intent_p3;
        std::copy_n(from.intent_name, sizeof(to.intent_name), to.intent_name);
    }
    if (scan.turned)
        return;
    to.freq_dim = from.freq_dim;
    to.phase_dim = from.phase_dim;
    to.slice_dim = from.slice_dim;

    const int axis = from.slice_dim - 1;
    if (axis >= 0 && scan.grid.size[axis] == origin.grid.size[axis] && std::abs(newToOldIndex(axis, axis) - 1) < 1e-6) {
        to.slice_code = from.slice_code;
        to.slice_start = from.slice_start;
        to.slice_end = from.slice_end;
        to.slice_duration = from.slice_duration;
    }
}

Header headerOf(const Scan& scan)
{
    const cv::Vec3i& size = scan.grid.size;
    const std::array<int64_t, 8> dims{3, size[0], size[1], size[2], 1, 1, 1, 1};
    const auto datatype = std::find_if(depthOfDatatype.begin(), depthOfDatatype.end(),
                                       [&](const auto& pair) { return pair.second == scan.voxels.depth(); });
    Header header(nifti_make_new_nim(dims.data(), datatype->first, 0), nifti_image_free);
    header->sto_xyz = formOf(scan.grid.indexToWorld);
    header->sform_code = scan.space;
    header->xyz_units = NIFTI_UNITS_MM;
    setQform(*header, scan.grid.indexToWorld, scan.space);
    if (scan.origin)
        carryOver(scan, *header);
    return header;
}

std::string extensionsOf(const nifti_image& header)
{
    std::string bytes(extensionFlagBytes, 0);
    bytes[0] = header.num_ext > 0 ? 1 : 0;
    std::for_each_n(header.ext_list, header.num_ext, [&](const nifti1_extension& extension) {
        const std::string sizeAndCode = bytesOf(extension.esize) + bytesOf(extension.ecode);
        bytes += sizeAndCode + std::string(extension.edata, extension.esize - sizeAndCode.size());
    });
    return bytes;
}

/// All that comes before the voxels: NIfTI-1, unless a side is too long for it.
std::string headOf(const Scan& scan)
{
    const Header header = headerOf(scan);
    const std::string extensions = extensionsOf(*header);
    if (std::max({header->nx, header->ny, header->nz}) <= INT16_MAX) {
        nifti_1_header fields{};
        header->nifti_type = NIFTI_FTYPE_NIFTI1_1;
        header->iname_offset = int64_t(sizeof(fields) + extensions.size());
        CV_Assert(nifti_convert_nim2n1hdr(header.get(), &fields) == 0);
        return bytesOf(fields) + extensions;
    }
    nifti_2_header fields{};
    header->iname_offset = int64_t(sizeof(fields) + extensions.size());
    CV_Assert(nifti_convert_nim2n2hdr(header.get(), &fields) == 0);
    std::copy_n("n+2\0\r\n\32\n", sizeof(fields.magic), fields.magic); // nifti_clib leaves out its second half.
    return bytesOf(fields) + extensions;
}

} // namespace

void checkNiftiName(const std::string& path)
{
    if (!endsWith(path, ".nii") && !endsWith(path, ".nii.gz"))
        cannot("write", path, "its name must end in .nii or .nii.gz");
}

void writeNifti(const std::string& path, const Scan& scan)
{
    checkNiftiName(path);
    const Silence silence;
    const std::string head = headOf(scan);
    const size_t bytes = scan.voxels.total() * scan.voxels.elemSize();
    writeFile(path, [&](const std::string& draft) {
        znzFile file = znzopen(draft.c_str(), "wb", int(endsWith(path, ".gz")));
        const bool written = file != nullptr && znzwrite(head.data(), 1, head.size(), file) == head.size() &&
                             znzwrite(scan.voxels.data, 1, bytes, file) == bytes;
        return znzclose(file) == 0 && written;
    });
}

} // namespace sample
