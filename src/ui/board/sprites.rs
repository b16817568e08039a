//! The board, each piece and each mark are painted once for a size, and then only composed.

use std::collections::HashMap;

use cairo::{Context, ImageSurface};
use dama::{play::Mark, rules::Piece};
use gtk::{gdk, prelude::*};

use super::{
    layout::Layout,
    marks,
    painter::{self, Painted},
    pieces,
    theme::Look,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    Piece(Piece),
    Mark(Mark),
}

#[derive(Default)]
pub struct Sprites {
    pixels: i32,
    textures: HashMap<Sprite, Option<gdk::Texture>>,
}

impl Sprites {
    /// `pixels` is a square's side on the device.
    pub fn get(&mut self, sprite: Sprite, pixels: i32) -> Option<gdk::Texture> {
        if std::mem::replace(&mut self.pixels, pixels) != pixels {
            self.textures.clear();
        }
        let paint = |cr: &Context| {
            cr.scale(pixels.into(), pixels.into());
            cr.translate(0.5, 0.5);
            match sprite {
                Sprite::Piece(piece) => pieces::paint(cr, piece),
                Sprite::Mark(mark) => marks::paint(cr, mark),
            }
        };
        self.textures
            .entry(sprite)
            .or_insert_with(|| Pixels::paint(pixels, 1, paint).map(Pixels::into_texture))
            .clone()
    }
}

/// Everything that the picture of an empty board depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backdrop {
    pub layout: Layout,
    pub look: Look,
    pub scale: i32,
}

impl Backdrop {
    pub fn render(self) -> Option<Pixels> {
        Pixels::paint(self.layout.side(), self.scale, |cr| {
            painter::board(cr, &self.layout, &self.look, self.scale)
        })
    }
}

pub fn paint_image(
    side: i32,
    scale: i32,
    paint: impl Fn(&Context) -> Painted,
) -> Result<ImageSurface, cairo::Error> {
    let surface = ImageSurface::create(cairo::Format::ARgb32, side * scale, side * scale)?;
    surface.set_device_scale(scale.into(), scale.into());
    paint(&Context::new(&surface)?)?;
    Ok(surface)
}

/// A painted square image. Unlike a surface or a texture, it can be made on any thread.
pub struct Pixels {
    side: i32,
    stride: usize,
    bytes: glib::Bytes,
}

impl Pixels {
    pub fn paint(side: i32, scale: i32, paint: impl Fn(&Context) -> Painted) -> Option<Self> {
        let image = paint_image(side, scale, paint).ok().filter(|image| image.width() > 0)?;
        let (side, stride) = (image.width(), image.stride() as usize);
        Some(Self { side, stride, bytes: glib::Bytes::from(&image.take_data().ok()?[..]) })
    }

    pub fn into_texture(self) -> gdk::Texture {
        let format = if cfg!(target_endian = "little") {
            gdk::MemoryFormat::B8g8r8a8Premultiplied
        } else {
            gdk::MemoryFormat::A8r8g8b8Premultiplied
        };
        gdk::MemoryTexture::new(self.side, self.side, format, &self.bytes, self.stride).upcast()
    }
}
