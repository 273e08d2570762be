//! The panels: scenes, the lesson and its numbers, the keys, and the settings.

mod plot;
mod settings;

use kiss3d::egui::{self, Align, Align2, Context, Layout, Rect, RichText, Sense, Ui, Vec2, vec2};
use surefoot_scene::Space;

pub use settings::Settings;

use crate::controls::{Command, KEYS};
use crate::name::Name;
use crate::palette::{self, Color};
use crate::scene::Keys;
use crate::session::Session;
use crate::sketch::{Number, Sketch};

/// Points between a panel and the window's edge, and the width of the lesson's text.
const GAP: f32 = 12.0;
const COLUMN: f32 = 270.0;

/// What the panels show besides the scene.
pub struct Status {
    pub paused: bool,
    pub shows_settings: bool,
    pub settings: Settings,
    /// Of the hero's run.
    pub speed: f32,
    pub notice: Option<String>,
}

#[derive(Default)]
pub struct Outcome {
    pub panels: Vec<Rect>,
    pub command: Option<Command>,
}

pub fn style(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.visuals.override_text_color = Some(Color::WHITE);
        style.visuals.selection.bg_fill = palette::BLUE;
        style.visuals.slider_trailing_fill = true;
        style.visuals.widgets.inactive.bg_fill = palette::ROCK;
        style.visuals.widgets.inactive.weak_bg_fill = palette::ROCK;
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
    });
}

pub fn show<V: Space>(
    context: &Context,
    session: &Session<V>,
    sketch: &Sketch,
    status: &mut Status,
) -> Outcome {
    let (scene, runner, mut command) = (&session.scene, session.runner(), None);
    let mut panels = Vec::new();
    let mut card = |name: &str, corner: Align2, inward: f32, contents: &mut dyn FnMut(&mut Ui)| {
        let frame = egui::Frame::new()
            .fill(palette::INK)
            .corner_radius(10)
            .inner_margin(vec2(12.0, 9.0));
        let area = egui::Area::new(egui::Id::new(name)).fade_in(false);
        let area = area.anchor(corner, -corner.to_sign() * vec2(GAP, GAP + inward));
        let place = area
            .show(context, |ui| frame.show(ui, contents))
            .response
            .rect;
        panels.push(place);
        place.height() + GAP / 2.0
    };
    card("lesson", Align2::LEFT_TOP, 0.0, &mut |ui| {
        ui.set_width(COLUMN);
        ui.label(RichText::new(&scene.title).size(22.0));
        ui.label(RichText::new(scene.about).size(13.5).color(palette::MIST));
        ui.add_space(4.0);
        sketch.numbers.iter().for_each(|number| row(ui, number));
        if let Some(gait) = &sketch.plot {
            plot::blend_space(ui, gait);
        }
        let state = if status.paused {
            "paused at tick"
        } else {
            "tick"
        };
        let clock = format!("{state} {}  ·  hash {:016x}", runner.tick(), runner.hash());
        ui.label(RichText::new(clock).size(11.0).color(palette::MIST));
    });
    let tabs = card("scenes", Align2::RIGHT_TOP, 0.0, &mut |ui| {
        ui.horizontal(|ui| {
            for (digit, name) in (1..).zip(Name::ALL) {
                let text = format!("{digit} {name:?}").to_lowercase();
                if ui
                    .selectable_label(scene.name == Some(name), text)
                    .clicked()
                {
                    command = Some(Command::Open(name));
                }
            }
        });
    });
    if status.shows_settings {
        card("settings", Align2::RIGHT_TOP, tabs, &mut |ui| {
            status.settings.sliders(ui, &mut status.speed, scene.metre);
            if ui.button("Copy as scenario text").clicked() {
                command = Some(Command::Copy);
            }
        });
    }
    let keys = card("keys", Align2::CENTER_BOTTOM, 0.0, &mut |ui| {
        key_row(ui, scene.keys);
        key_row(ui, KEYS);
    });
    if let Some(notice) = &status.notice {
        card("notice", Align2::CENTER_BOTTOM, keys, &mut |ui| {
            ui.set_max_width(2.5 * COLUMN);
            ui.label(RichText::new(notice).size(15.0).color(palette::AMBER));
        });
    }
    Outcome { panels, command }
}

fn row(ui: &mut Ui, number: &Number) {
    ui.horizontal(|ui| {
        let (swatch, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
        if let Some(color) = number.color {
            ui.painter().rect_filled(swatch, 3.0, color);
        }
        ui.label(RichText::new(&number.name).size(14.0).color(palette::MIST));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(&number.value).size(14.0));
        });
    });
}

fn key_row(ui: &mut Ui, keys: Keys) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        for (key, effect) in keys {
            ui.label(
                RichText::new(format!(" {key} "))
                    .size(12.5)
                    .background_color(palette::ROCK),
            );
            ui.label(RichText::new(*effect).size(12.5).color(palette::MIST));
            ui.add_space(5.0);
        }
    });
}
