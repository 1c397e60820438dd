#include "program.hpp"

#include <opencv2/core/utils/logger.hpp>

#include <filesystem>

namespace sample {

int run(CLI::App& app, int argc, char** argv, const std::function<void()>& job) noexcept
{
    const auto fail = [&](const std::string& message) {
        std::cerr << std::filesystem::path(argv[0]).filename().string() << ": " << message << '\n';
        return 1;
    };
    try {
        cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
        app.parse(argc, argv);
        job();
        return 0;
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        return fail(std::string(error.what()) + " (see --help)");
    } catch (const cv::Exception& error) {
        return fail(error.err);
    } catch (const std::exception& error) {
        return fail(error.what());
    }
}

bool hasGpu()
{
    return cv::cuda::getCudaEnabledDeviceCount() > 0;
}

} // namespace sample
