//! Opens a window or a picture, or says what is missing for that.

use std::panic;
use std::path::Path;

use kiss3d::post_processing::Tonemap;
use kiss3d::window::{CanvasSetup, NumSamples, Window};
use surefoot_scene::OutputFile;

use crate::error::Result;

const NO_DISPLAY: &str = "there is no display to open a window on. On Linux, DISPLAY or WAYLAND_DISPLAY \
    must name a running one, and X11 needs libxkbcommon-x11, libXcursor and libXi. \
    `--screenshot OUT.png` needs no display";
const NO_DRIVER: &str = "there is no graphics driver for Vulkan, Metal, DirectX 12 or OpenGL. \
    On Debian and Ubuntu, `mesa-vulkan-drivers` has one that needs no graphics card. \
    `surefoot run --plot OUT.svg` needs no driver";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quality {
    Full,
    /// Without shadows and smooth edges.
    Plain,
}

/// A window on the screen if it is `visible`, or else one that needs no display.
pub fn open([width, height]: [u32; 2], visible: bool, quality: Quality) -> Result<Window> {
    let full = quality == Quality::Full;
    let setup = CanvasSetup {
        samples: if full {
            NumSamples::Four
        } else {
            NumSamples::One
        },
        ..CanvasSetup::default()
    };
    // kiss3d tells of a missing display or driver only by a panic.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let opened = panic::catch_unwind(|| match visible {
        true => pollster::block_on(Window::new_with_setup(
            "surefoot playground",
            width,
            height,
            setup,
        )),
        false => pollster::block_on(Window::new_headless_with_setup(width, height, setup)),
    });
    panic::set_hook(hook);
    let mut window = opened.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        explain(
            text.or(panic.downcast_ref::<&str>().copied())
                .unwrap_or_default(),
        )
    })?;
    window.set_shadows_enabled(full);
    window.set_tonemap(Tonemap::None);
    window.set_bloom_enabled(false);
    Ok(window)
}

fn explain(cause: &str) -> String {
    let mentions = |words: &[&str]| words.iter().any(|word| cause.contains(word));
    if mentions(&["adapter", "device"]) {
        format!("{NO_DRIVER}\ncause: {cause}")
    } else if mentions(&["event loop", "create window", "xkb"]) {
        format!("{NO_DISPLAY}\ncause: {cause}")
    } else {
        format!("the graphics could not start: {cause}")
    }
}

/// Writes the last frame as a PNG.
pub fn save_picture(window: &Window, path: &Path) -> Result {
    let write = || -> Result {
        let (picture, mut file) = (window.snap_image(), OutputFile::create(path)?);
        let mut encoder = png::Encoder::new(&mut file, picture.width(), picture.height());
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&picture)?;
        writer.finish()?;
        Ok(file.commit()?)
    };
    write().map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}
