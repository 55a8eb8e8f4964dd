#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::io {

inline constexpr double page_width = 1400;  // px
inline constexpr double page_margin = 52;   // px

/// To the right, and up the page (m).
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

/// Safe between tags and inside an attribute's quotes.
std::string xml_text(std::string_view text);

/// One framed view, with the same scale on both axes. A `style` is a list of SVG attributes.
class Panel {
 public:
  /// What the numbers along an edge are: `sign` times the coordinate.
  struct Axis {
    std::string name;
    double sign = 1;
  };

  /// It shows at least `wanted`, in a frame that starts `top` pixels down the page.
  Panel(const Rectangle& wanted, double top);

  [[nodiscard]] const Rectangle& view() const { return view_; }
  [[nodiscard]] double bottom() const { return top_ + height_; }
  /// Pixels a metre.
  [[nodiscard]] double scale() const { return scale_; }

  /// Outlines in a row that share a style become one element.
  void outline(std::span<const Point> points, bool closed, const std::string& style);
  /// `symbol` is path data in pixels about the point, and `tip` shows under the pointer.
  void mark(Point point, std::string_view symbol, std::string_view style, std::string_view tip);
  /// Near the point, clear of other labels; left out when there is no room. `rise` is in pixels.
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
  /// In pixels.
  std::vector<Rectangle> taken_;
};

}  // namespace surefoot::io
