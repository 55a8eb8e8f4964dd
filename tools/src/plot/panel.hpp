#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::io {

inline constexpr double page_width = 1400;  // px
inline constexpr double page_margin = 52;   // px

/// A point in a panel, measured to the right and up the page (m).
struct Point {
  double u = 0;
  double v = 0;
};

struct Rectangle {
  Point min{};
  Point max{};

  void grow(Point point);
  [[nodiscard]] bool touches(const Rectangle& other) const;
};
Rectangle around(std::span<const Point> points);

/// Escapes text for use between tags or in a quoted attribute.
std::string xml_text(std::string_view text);

/// One framed view, with the same scale on both axes. A `style` is a list of SVG attributes.
class Panel {
 public:
  /// The labels of an axis, which show the coordinate multiplied by `sign`.
  struct Axis {
    std::string name;
    double sign = 1;
  };

  /// The panel shows at least `wanted`, in a frame that starts `top` pixels down the page.
  Panel(const Rectangle& wanted, double top);

  [[nodiscard]] const Rectangle& view() const { return view_; }
  [[nodiscard]] double bottom() const { return top_ + height_; }
  /// Pixels per metre.
  [[nodiscard]] double scale() const { return scale_; }

  /// Consecutive outlines with the same style become one SVG element.
  void outline(std::span<const Point> points, bool closed, const std::string& style);
  /// `symbol` is path data in pixels relative to the point, and `tip` is its tooltip.
  void mark(Point point, std::string_view symbol, std::string_view style, std::string_view tip);
  /// Draws text near the point and clear of other labels, or omits it if there is no room. `rise` is in
  /// pixels.
  void label(Point point, std::string_view text, std::string_view colour, double rise);

  std::string finish(std::string_view title, const Axis& across, const Axis& up);

 private:
  [[nodiscard]] Point pixel(Point point) const;
  [[nodiscard]] std::string ruler(const Axis& axis, bool across) const;
  void flush();

  Rectangle view_;
  double top_;
  double height_;
  double scale_;
  std::string body_;
  std::string labels_;
  std::string open_style_;
  std::string open_path_;
  /// The rectangles that labels already occupy, in pixels.
  std::vector<Rectangle> taken_;
};

}  // namespace surefoot::io
