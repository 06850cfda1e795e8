#include "app/input/devices.h"

#include <QGuiApplication>
#include <QPointerEvent>

namespace fb {

// On Windows, Qt calls a touchscreen a TouchPad unless it is built in, and real trackpads send no touches. They do on
// macOS, where they report no area of contact, and on X11.
bool is_from_touch_screen(const QPointerEvent& event) {
  if (event.deviceType() != QInputDevice::DeviceType::TouchPad)
    return event.deviceType() == QInputDevice::DeviceType::TouchScreen;
  return event.device()->hasCapability(QInputDevice::Capability::Area) && QGuiApplication::platformName() != u"xcb";
}

bool is_from_pen(const QPointerEvent& event) {
  return event.deviceType() == QInputDevice::DeviceType::Stylus ||
         event.deviceType() == QInputDevice::DeviceType::Airbrush;
}

}  // namespace fb
