//! The board, each piece and each mark are painted once for a size, and then only composed.

use std::collections::HashMap;

use cairo::{Context, ImageSurface};
use dama::{play::Mark, rules::Piece};
use gtk::{gdk, graphene, gsk, prelude::*};

use super::{layout::Layout, marks, painter, pieces, shapes::PaintResult, theme::Look};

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
pub struct Background {
    pub layout: Layout,
    pub look: Look,
    pub scale: i32,
}

impl Background {
    pub fn render(self) -> Option<Pixels> {
        Pixels::paint(self.layout.side(), self.scale, |cr| {
            painter::board(cr, &self.layout, &self.look, self.scale)
        })
    }
}

pub fn paint_image(
    side: i32,
    scale: i32,
    paint: impl Fn(&Context) -> PaintResult,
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
    pub fn paint(side: i32, scale: i32, paint: impl Fn(&Context) -> PaintResult) -> Option<Self> {
        let image = paint_image(side, scale, paint)
            .ok()
            .filter(|image| image.width() > 0)?;
        let (side, stride) = (image.width(), image.stride() as usize);
        Some(Self {
            side,
            stride,
            bytes: glib::Bytes::from(&image.take_data().ok()?[..]),
        })
    }

    /// A node that shows the image with a side of `side`, in the way that the renderer does fastest.
    /// GTK 4.8's Cairo renderer converts a whole texture for every frame, too slowly for a board.
    pub fn into_node(self, side: i32, renderer: Option<gsk::Renderer>) -> gsk::RenderNode {
        let bounds = graphene::Rect::new(0.0, 0.0, side as f32, side as f32);
        if renderer.is_some_and(|renderer| renderer.is::<gsk::CairoRenderer>())
            && let Ok(node) = self.cairo_node(&bounds)
        {
            return node.upcast();
        }
        gsk::TextureNode::new(&self.into_texture(), &bounds).upcast()
    }

    fn cairo_node(&self, bounds: &graphene::Rect) -> Result<gsk::CairoNode, cairo::Error> {
        let (format, stride) = (cairo::Format::ARgb32, self.stride as i32);
        let (bytes, side) = (self.bytes.to_vec(), self.side);
        let image = ImageSurface::create_for_data(bytes, format, side, side, stride)?;
        let scale = f64::from(self.side) / f64::from(bounds.width());
        image.set_device_scale(scale, scale);
        let node = gsk::CairoNode::new(bounds);
        let cr = node.draw_context();
        cr.set_source_surface(&image, 0.0, 0.0)?;
        cr.paint()?;
        Ok(node)
    }

    fn into_texture(self) -> gdk::Texture {
        let format = if cfg!(target_endian = "little") {
            gdk::MemoryFormat::B8g8r8a8Premultiplied
        } else {
            gdk::MemoryFormat::A8r8g8b8Premultiplied
        };
        gdk::MemoryTexture::new(self.side, self.side, format, &self.bytes, self.stride).upcast()
    }
}
