#include "app/view/thumbnail.h"

#include <QPainter>
#include <algorithm>

#include "app/style/theme.h"
#include "app/view/figure.h"
#include "app/view/framing.h"
#include "app/view/painters.h"
#include "app/view/trails.h"
#include "compile/compile.h"
#include "document/recorder.h"
#include "model/lesson_kinds.h"

namespace fb {

namespace {

// The run would give the answers away.
QImage lesson_thumbnail(const System& system, Recorder& recorder, QSize size, qreal device_pixel_ratio) {
  constexpr double shrunk = 0.62;
  const Recording recording = recorder.recording();
  const Snapshot start = recorder.frame_at(recording.times.front()).snapshot;
  QImage image(size * device_pixel_ratio, QImage::Format_ARGB32_Premultiplied);
  image.setDevicePixelRatio(device_pixel_ratio);
  QPainter painter(&image);
  painter.scale(shrunk, shrunk);
  paint_figure(painter, system, start, figure_camera(system, start, recording, QSizeF(size + QSize(1, 1)) / shrunk),
               Ink::Colour);
  return image;
}

}  // namespace

QImage render_thumbnail(const World& world, QSize size, qreal device_pixel_ratio) {
  World bare = world;
  bare.graphs.clear();
  const std::shared_ptr<const System> system = compile(bare);
  Recorder recorder(bare, system, choose_pace(bare, system, [] { return false; }));
  const std::size_t most_pieces = 6000 / (bare.bodies.size() + 5);
  for (std::size_t piece = 0; piece < most_pieces && !recorder.is_complete(); ++piece) recorder.record_piece();
  const Recording recording = recorder.recording();
  if (world.settings.get(lesson_key::lesson)) return lesson_thumbnail(*system, recorder, size, device_pixel_ratio);
  const std::size_t worth = std::max<std::size_t>(samples_worth_framing(recording), 1);
  const Snapshot snapshot =
      recorder.frame_at(std::lerp(recording.times.front(), recording.times[worth - 1], 0.7)).snapshot;

  const Looks looks(bare);
  Camera camera;
  camera.resize(size);
  camera.frame(view_bounds(bare, interesting_region(bare, looks, *system, snapshot, recording)),
               camera.viewport().adjusted(22, 18, -22, -22));
  Scene scene(bare, looks, *system, snapshot, camera, 0.55);
  scene.scales = {arrow_scales(recording, camera, std::nullopt).force, 0};

  QImage image(size * device_pixel_ratio, QImage::Format_ARGB32_Premultiplied);
  image.setDevicePixelRatio(device_pixel_ratio);
  image.fill(looks.colors.canvas);
  QPainter painter(&image);
  painter.setRenderHint(QPainter::Antialiasing);
  paint_tracks(painter, scene);
  paint_halt_lines(painter, scene);
  painter.setOpacity(0.55);
  paint_trails(painter, scene, recording, {0, recording.count_until(snapshot.time)}, TrailStyle::Solid);
  painter.setOpacity(1);
  paint_links(painter, scene);
  paint_bodies(painter, scene);
  paint_annotations(painter, scene);
  paint_arrows(painter, scene);
  return image;
}

}  // namespace fb
