#include "program.hpp"

#include <opencv2/core/utils/logger.hpp>

#include <cerrno>

namespace sample {
namespace {

/// CLI11's own ranges let NaN through.
CLI::Validator numberThat(bool (*holds)(double), const std::string& kind)
{
    return {[=](const std::string& text) {
                double value = 0;
                const bool valid = CLI::detail::lexical_cast(text, value) && std::isfinite(value) && holds(value);
                return valid ? std::string() : text + " is not a " + kind + " number";
            },
            ""};
}

std::string withoutLeadingZeros(std::string text)
{
    while (text.size() > 1 && text[0] == '0')
        text.erase(0, 1);
    return text;
}

} // namespace

const CLI::Validator finite = numberThat([](double /*value*/) { return true; }, "finite");
const CLI::Validator positive = numberThat([](double value) { return value > 0; }, "positive");
const CLI::Validator decimal(
    [](std::string& text) {
        text = withoutLeadingZeros(text);
        return std::string();
    },
    "");

int run(const std::function<void()>& body) noexcept
{
    const auto fail = [](const char* message, const char* advice = "") {
        std::cerr << program_invocation_short_name << ": " << message << advice << '\n';
        return 1;
    };
    try {
        cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
        body();
        return 0;
    } catch (const CLI::Success&) {
        return 0;
    } catch (const CLI::ParseError& error) {
        return fail(error.what(), " (see --help)");
    } catch (const cv::Exception& error) {
        return fail(error.err.c_str());
    } catch (const std::exception& error) {
        return fail(error.what());
    }
}

void parse(CLI::App& app, int argc, char** argv)
{
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        throw;
    }
}

CLI::Option* addNumbers(CLI::App& app, const std::string& name, std::vector<double>& numbers, size_t fewest,
                        size_t most, const std::string& help)
{
    const auto read = [=, &numbers](const std::string& text) {
        numbers.clear();
        for (const std::string& word : CLI::detail::split(text, ',')) {
            if (const std::string complaint = finite(word); !complaint.empty())
                throw CLI::ValidationError(name, complaint);
            CLI::detail::lexical_cast(word, numbers.emplace_back());
        }
        if (numbers.size() < fewest || numbers.size() > most)
            throw CLI::ValidationError(name, text + " has the wrong count of numbers");
    };
    return app.add_option_function<std::string>(name, read, help)->type_name("NUMBERS");
}

CLI::Option* addSize(CLI::App& app, cv::Size& size, const std::string& help)
{
    const auto read = [&size](const std::string& text) {
        const std::vector<std::string> sides = CLI::detail::split(text, 'x');
        if (sides.size() != 2 || !CLI::detail::lexical_cast(withoutLeadingZeros(sides[0]), size.width) ||
            !CLI::detail::lexical_cast(withoutLeadingZeros(sides[1]), size.height) || size.empty())
            throw CLI::ValidationError("--size", text + " is not a size such as 640x480");
    };
    return app.add_option_function<std::string>("--size", read, help)->type_name("SIZE");
}

} // namespace sample
