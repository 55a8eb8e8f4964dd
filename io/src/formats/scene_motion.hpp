#pragma once

#include <map>
#include <string>
#include <vector>

#include "surefoot/io/level.hpp"
#include "text/field.hpp"

namespace surefoot::io {

/// `keys`, and those that describe a motion.
Words with_motion_keys(Words keys);

/// Whether a table makes its shape move, by keys of its own or by joining a mover.
bool states_motion(const Field& table);

/// Sets what a table says of a motion, and leaves the rest. `centre` is the pivot unless the table has one.
void read_motion(const Field& table, Vec3 centre, Motion& motion);

/// The `[[mover]]` tables of one scene.
class NamedMovers {
 public:
  void add(const Field& table);
  /// Gives a part the motion of the mover that its table names, if it names one. `centre` is the
  /// middle of the shape.
  void join(const Field& table, Vec3 centre, Part& part);
  /// A hint for each mover that no shape has joined.
  [[nodiscard]] std::vector<std::string> hints() const;

 private:
  struct Mover {
    Motion motion;
    /// `file:line`.
    std::string origin;
    bool joined = false;
  };

  /// By name, in lower case.
  std::map<std::string, Mover> movers_;
};

}  // namespace surefoot::io
