#include "engine/base/program.h"

#include <csignal>
#include <exception>
#include <new>

#include "engine/base/console.h"
#include "engine/base/stop.h"

namespace millrace {

int run_program(int argc, char** argv, const std::function<int(const Arguments&)>& command) {
  catch_stop_signals();
  try {
    return command({argv + 1, argv + argc});
  } catch (const Finished&) {
    return 0;
  } catch (const Stopped& stopped) {
    // A shell stops its script only when the child dies of the signal.
    std::signal(stopped.signal, SIG_DFL);
    std::raise(stopped.signal);
  } catch (const std::bad_alloc&) {
    print_error("out of memory; free some, or lower --memory where the command has it");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return 2;
}

}  // namespace millrace
