#pragma once

#include <fcntl.h>
#include <unistd.h>

namespace sample {

/// nifti_clib prints its complaints at any debug level. While this lives, stderr goes nowhere.
class Silence {
public:
    Silence()
    {
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    Silence(const Silence&) = delete;
    Silence& operator=(const Silence&) = delete;
    ~Silence()
    {
        dup2(savedStderr_, STDERR_FILENO);
        close(savedStderr_);
    }

private:
    int savedStderr_ = dup(STDERR_FILENO);
};

} // namespace sample
