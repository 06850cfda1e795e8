#pragma once

#include <QString>
#include <string_view>

// Numbers as people read them: a true minus sign, never -0, and 1.5×10⁻⁷ for the very small and large.
namespace fb {

/// At most `digits` significant digits: "2.5".
QString format_number(double value, int digits = 4);

/// Exactly `digits` significant digits, so that a changing value keeps its width: "2.500".
QString format_digits(double value, int digits = 4);

/// "2.5 m/s", "30°", or the number alone if there is no unit.
QString with_unit(const QString& number, std::string_view unit);

/// A number and its unit, which a label then does not wrap at a space or a slash.
QString unbroken(QString quantity);
/// The way back, for text that leaves the app.
QString with_breaks(QString text);

/// with_unit(format_number(value, digits), unit).
QString format_quantity(double value, std::string_view unit, int digits = 4);

/// Zero for a value that is only rounding error beside `scale`, else the value.
double without_noise(double value, double scale);

/// The least of 1, 2 or 5 times a power of ten that is at least `size`, which is positive.
double round_step(double size);

}  // namespace fb
