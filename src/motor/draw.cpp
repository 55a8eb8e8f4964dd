#include <cmath>

#include "surefoot/motor.hpp"

namespace surefoot {

void draw_contacts(const MoveResult& result, const DebugSink& sink, double size) {
  using Form = DebugShape::Form;
  for (const Contact& contact : result.contacts()) {
    const Vec3 point = contact.point;
    const Vec3 normal = contact.normal;
    sink({"motor.contact", Form::point, Colour::yellow, true, point, point});
    sink({"motor.normal", Form::line, Colour::yellow, true, point, point + normal * size});
    const Vec3 side = normalized(cross(normal, std::abs(normal.y) < 0.9 ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
    // The corners of the square are found by turning one of them about the normal.
    Vec3 corner = (side + cross(normal, side)) * (size / 2);
    for (int edge = 0; edge < 4; ++edge) {
      const Vec3 next = cross(normal, corner);
      sink({"motor.plane", Form::line, Colour::blue, true, point + corner, point + next});
      corner = next;
    }
  }
}

}  // namespace surefoot
