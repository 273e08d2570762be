//! The blend space from above: forward is up, and speed is outward.

use kiss3d::egui::{Align2, FontId, Sense, Ui, vec2};

use crate::gait::{CLIPS, Gait, RUN, WALK};
use crate::palette::{AMBER, Color, GREEN, GREY, MIST, ROCK};

/// Points from the middle to the ring of runs.
const RADIUS: f32 = 84.0;

pub fn blend_space(ui: &mut Ui, gait: &Gait) {
    let size = vec2(ui.available_width(), 2.0 * RADIUS + 60.0);
    let (frame, _) = ui.allocate_exact_size(size, Sense::hover());
    let (painter, weights, font) = (ui.painter(), gait.weights(), FontId::proportional(12.5));
    let place = |direction: f32, speed: f32| {
        let (right, ahead) = direction.to_radians().sin_cos();
        frame.center() + vec2(right, -ahead) * (RADIUS * (speed / RUN).min(1.15))
    };
    painter.text(
        frame.left_top() + vec2(0.0, 8.0),
        Align2::LEFT_TOP,
        "blend space",
        font.clone(),
        MIST,
    );
    for speed in [WALK, RUN] {
        painter.circle_stroke(frame.center(), RADIUS * speed / RUN, (1.5, ROCK));
    }
    let input = place(gait.motion.direction, gait.motion.speed);
    for (clip, (_, direction, speed)) in CLIPS.into_iter().enumerate() {
        let (at, weight) = (place(direction, speed), weights.get(clip));
        painter.circle_filled(at, 3.5, GREY);
        if weight > 0.005 {
            painter.line_segment([input, at], (1.0 + 3.0 * weight, AMBER));
            painter.circle_filled(at, 3.5 + 7.0 * weight, AMBER);
        }
    }
    painter.circle(input, 5.5, GREEN, (1.5, Color::WHITE));
    for (clip, weight) in weights.iter().filter(|&(_, weight)| weight > 0.005) {
        let (name, direction, speed) = CLIPS[clip];
        let text = format!("{name} {weight:.2}");
        let (at, below) = (
            place(direction, speed),
            direction.abs() > 135.0 || speed == 0.0,
        );
        let (shift, side) = if below {
            (12.0, Align2::CENTER_TOP)
        } else {
            (-12.0, Align2::CENTER_BOTTOM)
        };
        painter.text(
            at + vec2(0.0, shift),
            side,
            text,
            font.clone(),
            Color::WHITE,
        );
    }
}
