#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <iostream>

#include "command.hpp"
#include "shared.hpp"

namespace surefoot::cli {
namespace {

CLI::Option* bind(CLI::App& app, const std::string& name, bool* target) {
  return app.add_flag(name, *target);
}

CLI::Option* bind(CLI::App& app, const std::string& name, std::optional<double>* target) {
  return app.add_option_function<double>(name, [target](double value) { *target = value; });
}

CLI::Option* bind(CLI::App& app, const std::string& name, std::vector<std::string>* target) {
  // An option takes one value each time, so that it does not swallow the arguments after it.
  return app.add_option(name, *target)->allow_extra_args(!name.starts_with('-'));
}

template <class T>
CLI::Option* bind(CLI::App& app, const std::string& name, T* target) {
  return app.add_option(name, *target);
}

void add_option(CLI::App& app, const Option& option) {
  const std::string& usage = option.usage;
  const std::size_t space = usage.find(' ');
  const std::string name =
      usage.starts_with('[') ? usage.substr(1, usage.size() - 2) : usage.substr(0, space);
  std::visit([&](auto* target) { return cli::bind(app, name, target); }, option.target)
      ->description(option.help)
      ->type_name(space == std::string::npos ? "" : usage.substr(space + 1))
      ->required(!usage.starts_with('-') && !usage.starts_with('['));
}

/// A hint for the first argument that was not understood, if it is a flag.
std::string nearest_flag(const CLI::App& app) {
  const std::vector<std::string> unknown = app.remaining(true);
  if (unknown.empty() || !unknown[0].starts_with("--") || app.get_subcommands().empty()) {
    return {};
  }
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_subcommands()[0]->get_options()) {
    flags.push_back(option->get_name());
  }
  return suggestion(unknown[0], flags);
}

/// A signal that ends the program runs no destructors, so the temporary files of its outputs would stay.
void remove_temporary_files_on_signals() {
  const auto handler = [](int number) {
    io::remove_unfinished_files();
    std::signal(number, SIG_DFL);
    std::raise(number);
  };
#ifdef _WIN32
  constexpr std::array signals{SIGINT, SIGTERM, SIGBREAK};
#else
  constexpr std::array signals{SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                               SIGXCPU, SIGXFSZ, SIGALRM, SIGUSR1, SIGUSR2};
#endif
  for (const int number : signals) {
    // A signal that the caller ignores, as `nohup` does, stays ignored.
    if (std::signal(number, handler) == SIG_IGN) {
      std::signal(number, SIG_IGN);
    }
  }
}

int run_program(int count, char** arguments) {
  CLI::App app{"Surefoot, a 3D character controller for games.", "surefoot"};
  app.set_version_flag("--version", SUREFOOT_CLI_VERSION);
  app.footer("Exit status: 0 done, 1 an expectation or audit failed, 2 bad input or usage.");
  app.require_subcommand(0, 1);
  std::vector<std::string> names;
  for (const auto& [name, listing] : commands()) {
    CLI::App& subcommand = *app.add_subcommand(name, listing.help);
    for (const Option& option : listing.command->options()) {
      add_option(subcommand, option);
    }
    names.push_back(name);
  }
  if (count > 1 && arguments[1][0] != '-' && !commands().contains(arguments[1])) {
    throw BadInput{std::string{"there is no command '"} + arguments[1] + "' (see --help)" +
                   suggestion(arguments[1], names)};
  }
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& problem) {
    throw BadInput{std::string{problem.what()} + " (see --help)" + nearest_flag(app)};
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return exit_bad_input;
  }
  return commands().at(app.get_subcommands()[0]->get_name()).command->run();
}

}  // namespace
}  // namespace surefoot::cli

int main(int count, char** arguments) {
  using namespace surefoot::cli;
  remove_temporary_files_on_signals();
  try {
    const int status = run_program(count, arguments);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw BadInput{"standard output cannot be written"};
    }
    return status;
  } catch (const std::exception& problem) {
    std::cerr << "error: " << printable(problem.what()) << '\n';
    return exit_bad_input;
  }
}
