#pragma once

#include <map>
#include <mutex>

namespace cv::xcuda::core {

/// A CUDA context. Its id is never reused, so that changes with cudaDeviceReset.
struct GpuContext {
    int device;
    void* handle;
    unsigned long long id;

    static GpuContext current();
    bool stillExists() const;
};

/// Makes a context this thread's current one for a while. Handles mean other things in other contexts.
class InContext {
public:
    explicit InContext(const GpuContext& context);
    InContext(const InContext&) = delete;
    InContext& operator=(const InContext&) = delete;
    ~InContext();

    /// False if the context is gone, or broken by a kernel's fault.
    bool entered() const { return entered_; }

private:
    bool entered_;
};

/// The current context's own T. It is never destroyed: by then its context, or at exit CUDA itself, may be gone.
template <class T>
T& perContext()
{
    static std::mutex mutex;
    static auto& instances = *new std::map<unsigned long long, T>;
    const unsigned long long context = GpuContext::current().id;
    const std::lock_guard lock(mutex);
    return instances[context];
}

} // namespace cv::xcuda::core
