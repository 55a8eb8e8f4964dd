#include "plot/panel.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "text/bad_input.hpp"
#include "text/text.hpp"

namespace surefoot::io {
namespace {

// All in pixels.
constexpr double frame_width = page_width - 2 * page_margin;
constexpr double min_height = 170;
constexpr double max_height = 620;
constexpr double min_tick_gap = 44;
constexpr double letter_width = 6.4;
constexpr double line_height = 14;
/// Renderers lose precision on coordinates much larger than this.
constexpr double max_pixel = 1e6;

double tick_step(double scale) {
  for (double decade = 0.01;; decade *= 10) {
    for (const double step : {decade, 2 * decade, 5 * decade}) {
      if (!(step * scale < min_tick_gap)) {
        return step;
      }
    }
  }
}

}  // namespace

void Rectangle::grow(Point point) {
  min = {std::min(min.u, point.u), std::min(min.v, point.v)};
  max = {std::max(max.u, point.u), std::max(max.v, point.v)};
}

bool Rectangle::touches(const Rectangle& other) const {
  return min.u <= other.max.u && other.min.u <= max.u && min.v <= other.max.v && other.min.v <= max.v;
}

Rectangle around(std::span<const Point> points) {
  Rectangle box{points.front(), points.front()};
  for (const Point point : points) {
    box.grow(point);
  }
  return box;
}

std::string xml_text(std::string_view text) {
  std::string out;
  for (const char letter : as_utf8(text)) {
    if (std::string_view{"<>&\"'"}.find(letter) != std::string_view::npos) {
      out += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      out += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    // XML does not allow U+FFFE and U+FFFF.
    if (out.ends_with("\xef\xbf\xbe") || out.ends_with("\xef\xbf\xbf")) {
      out.back() = '\xbd';
    }
  }
  return out;
}

Panel::Panel(const Rectangle& wanted, double top) : top_{top} {
  const Point size{wanted.max.u - wanted.min.u, wanted.max.v - wanted.min.v};
  scale_ = std::min(frame_width / size.u, max_height / size.v);
  height_ = std::round(std::max(size.v * scale_, min_height));
  const Point spare{(frame_width / scale_ - size.u) / 2, (height_ / scale_ - size.v) / 2};
  view_ = {{wanted.min.u - spare.u, wanted.min.v - spare.v},
           {wanted.max.u + spare.u, wanted.max.v + spare.v}};
}

Point Panel::pixel(Point point) const {
  return {std::clamp((point.u - view_.min.u) * scale_, -max_pixel, max_pixel),
          std::clamp((view_.max.v - point.v) * scale_, -max_pixel, max_pixel)};
}

void Panel::flush() {
  if (!open_path_.empty()) {
    body_ += fmt::format("<path {} d=\"{}\"/>\n", open_style_, std::exchange(open_path_, {}));
  }
}

void Panel::outline(std::span<const Point> points, bool closed, const std::string& style) {
  if (points.size() < 2 || !around(points).touches(view_)) {
    return;
  }
  if (style != open_style_) {
    flush();
    open_style_ = style;
  }
  for (const Point& point : points) {
    open_path_ +=
        fmt::format("{}{:.1f} {:.1f}", &point == points.data() ? 'M' : 'L', pixel(point).u, pixel(point).v);
  }
  open_path_ += closed ? "Z" : "";
}

void Panel::mark(Point point, std::string_view symbol, std::string_view style, std::string_view tip) {
  flush();
  body_ += fmt::format("<path {} d=\"M{:.1f} {:.1f}{}\"><title>{}</title></path>\n", style, pixel(point).u,
                       pixel(point).v, symbol, xml_text(tip));
}

void Panel::label(Point point, std::string_view text, std::string_view colour, double rise) {
  if (text.empty() || !view_.touches({point, point})) {
    return;
  }
  const std::string shown = excerpt(text);
  const double half = letter_width * static_cast<double>(shown.size()) / 2 + 3;
  const Point from = pixel(point);
  const double centre = std::max(half, std::min(from.u, frame_width - half));
  for (const double row : {0, 1, 2, 3, -1}) {
    const double base = from.v - rise - row * (line_height + 1) * (rise < 0 ? -1 : 1);
    const Rectangle box{{centre - half, base - line_height + 3}, {centre + half, base + 3}};
    if (box.min.v < 0 || box.max.v > height_ ||
        std::any_of(taken_.begin(), taken_.end(),
                    [&](const Rectangle& other) { return other.touches(box); })) {
      continue;
    }
    taken_.push_back(box);
    if (rise > line_height) {
      labels_.insert(
          0, fmt::format("<path stroke=\"{}\" stroke-opacity=\".35\" d=\"M{:.1f} {:.1f}V{:.1f}\"/>\n", colour,
                         from.u, from.v - 5, base + 3));
    }
    for (const std::string& paint : {std::string{"class=\"halo\""}, fmt::format("fill=\"{}\"", colour)}) {
      labels_ +=
          fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", centre, base, paint, xml_text(shown));
    }
    return;
  }
}

std::string Panel::ruler(const Axis& axis, bool across) const {
  const double step = tick_step(scale_);
  const double first = std::ceil((across ? view_.min.u : view_.min.v) / step);
  const auto count = static_cast<int>(std::floor((across ? view_.max.u : view_.max.v) / step) - first);
  std::string out;
  for (int tick = 0; tick <= count; ++tick) {
    const double at = (first + tick) * step;
    const Point p = pixel({at, at});
    const std::string number = fmt::format("{:.9g}", at * axis.sign + 0.0);
    out +=
        across
            ? fmt::format(R"(<path class="grid" d="M{0:.1f} 0V{1}"/><text x="{0:.1f}" y="{2}">{3}</text>)",
                          p.u, height_ + 4, height_ + 17, number)
            : fmt::format(
                  R"(<path class="grid" d="M-4 {0:.1f}H{1}"/><text x="-7" y="{2:.1f}" class="end">{3}</text>)",
                  p.v, frame_width, p.v + 4, number);
  }
  return out + '\n';
}

std::string Panel::finish(std::string_view title, const Axis& across, const Axis& up) {
  flush();
  return fmt::format(R"svg(<g transform="translate({0} {1})" text-anchor="middle" fill="#64748b">
<text y="-9" class="title">{2}</text><text x="{3}" y="-9" class="end">across: {5} (m); up: {6} (m)</text>
<svg width="{3}" height="{4}"><rect width="{3}" height="{4}" fill="#f8fafc"/>
{7}{8}</svg>
{9}{10}<rect width="{3}" height="{4}" fill="none" stroke="#cbd5e1"/></g>
)svg",
                     page_margin, top_, title, frame_width, height_, across.name, up.name, body_, labels_,
                     ruler(across, true), ruler(up, false));
}

}  // namespace surefoot::io
