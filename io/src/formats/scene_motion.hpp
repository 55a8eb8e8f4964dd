#pragma once

#include <map>
#include <string>
#include <vector>

#include "surefoot/io/level.hpp"
#include "text/field.hpp"

namespace surefoot::io {

/// Appends the keys that describe a motion to `keys`.
Words with_motion_keys(Words keys);

/// Whether a table makes its shape move, by keys of its own or by joining a mover.
bool states_motion(const Field& table);

/// Sets the members of `motion` that the table gives, and keeps the others. `centre` is the default pivot.
void read_motion(const Field& table, Vec3 centre, PartMotion& motion);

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
    PartMotion motion;
    /// `file:line`.
    std::string origin;
    bool joined = false;
  };

  /// By name, in lower case.
  std::map<std::string, Mover> movers_;
};

}  // namespace surefoot::io
