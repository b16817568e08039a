//! Builds one frame from cached textures and render nodes.

use std::{cell::RefCell, f64::consts::PI, rc::Rc};

use dama::{
    play::{Arrow, Effect, Mark, Scene},
    rules::{Color, Piece, Square},
};
use gtk::{gdk, gio, graphene, gsk, prelude::*};

use super::{
    Style,
    animation::{Animation, Pace},
    layout::Layout,
    marks,
    painter::{CAPTURED_OPACITY, corner_radius},
    sprites::{Background, Pixels, Sprite, Sprites},
};

/// Arrows, with the layout and the scale that they are painted for.
type Arrows = (Layout, i32, Vec<Arrow>);

#[derive(Clone, Copy, Debug)]
pub struct Drag {
    pub from: Square,
    /// Where the piece is held, once it has left its square.
    pub at: Option<(f64, f64)>,
}

/// All that one frame shows.
pub struct FrameContent<'a> {
    pub widget: &'a gtk::Widget,
    pub layout: Layout,
    /// Where the board's top left corner lies in the widget.
    pub origin: (i32, i32),
    pub style: Style,
    pub scene: &'a Scene,
    pub animation: &'a Animation,
    pub drag: Option<Drag>,
}

#[derive(Default)]
pub struct Composer {
    cache: Rc<RefCell<Cache>>,
}

#[derive(Default)]
struct Cache {
    sprites: Sprites,
    small_sprites: Sprites,
    background: Option<(Background, gsk::RenderNode)>,
    /// A worker thread is painting the background at a new size.
    painting: bool,
    arrows: Option<(Arrows, Option<gsk::RenderNode>)>,
}

fn square_rect(x: f64, y: f64, side: f64) -> graphene::Rect {
    graphene::Rect::new(x as f32, y as f32, side as f32, side as f32)
}

struct Frame<'a> {
    snapshot: &'a gtk::Snapshot,
    sprites: &'a mut Sprites,
    layout: Layout,
    scale: i32,
}

impl Frame<'_> {
    fn draw(&mut self, sprite: Sprite, (x, y): (f64, f64), zoom: f64, opacity: f64) {
        let Some(texture) = self.sprites.get(sprite, self.layout.cell * self.scale) else {
            return;
        };
        let side = f64::from(self.layout.cell) * zoom;
        if opacity < 1.0 {
            self.snapshot.push_opacity(opacity);
        }
        self.snapshot
            .append_texture(&texture, &square_rect(x - side / 2.0, y - side / 2.0, side));
        if opacity < 1.0 {
            self.snapshot.pop();
        }
    }

    fn draw_on_square(&mut self, square: Square, sprite: Sprite, opacity: f64) {
        self.draw(sprite, self.layout.centre(square), 1.0, opacity);
    }

    /// Lights the frame along the edge of the side to move, between two of that side's men.
    fn show_turn(&mut self, color: Color, side: i32) {
        let [side, frame] = [side, self.layout.frame].map(f64::from);
        let thickness = (0.17 * frame).round().max(2.0);
        let (top, middle) = match color == self.layout.near {
            true => (side - thickness - 1.0, side - frame / 2.0),
            false => (1.0, frame / 2.0),
        };
        let [x, y, width, height] = [frame, top, side - 2.0 * frame, thickness].map(|at| at as f32);
        let bar = graphene::Rect::new(x, y, width, height);
        (self.snapshot).append_color(&gdk::RGBA::new(1.0, 0.78, 0.28, 1.0), &bar);
        let man = Sprite::Piece(Piece { color, king: false });
        for x in [frame / 2.0, side - frame / 2.0] {
            for sprite in [Sprite::Mark(Mark::Winner), man] {
                self.draw(sprite, (x.round(), middle.round()), 1.0, 1.0);
            }
        }
    }
}

impl Composer {
    pub fn compose(&self, snapshot: &gtk::Snapshot, content: &FrameContent) {
        let FrameContent {
            widget,
            layout,
            origin: (left, top),
            scene,
            ..
        } = *content;
        let scale = widget.scale_factor();
        let whole = square_rect(0.0, 0.0, layout.side().into());
        snapshot.save();
        snapshot.translate(&graphene::Point::new(left as f32, top as f32));
        // Two hard-edged shadows cost far less than one blurred, and read the same at this size.
        let outline = gsk::RoundedRect::from_rect(whole, corner_radius(&layout) as f32);
        for (drop, spread, alpha) in [(2.0, 2.0, 0.07), (1.0, 1.0, 0.14)] {
            let brown = gdk::RGBA::new(0.15, 0.07, 0.0, alpha);
            snapshot.append_outset_shadow(&outline, &brown, 0.0, drop, spread, 0.0);
        }
        let look = content.style.look;
        let wanted = Background {
            layout,
            look,
            scale,
        };
        if let Some(background) = self.background(widget, wanted) {
            snapshot.append_node(background);
        }
        let mut cache = self.cache.borrow_mut();
        if let Some(turn) = scene.turn {
            // The men in the corners are painted for a square as wide as the frame.
            let cell = layout.frame * 9 / 20 * 2;
            let mut frame = Frame {
                snapshot,
                sprites: &mut cache.small_sprites,
                layout: Layout { cell, ..layout },
                scale,
            };
            frame.show_turn(turn, layout.side());
        }
        let mut frame = Frame {
            snapshot,
            sprites: &mut cache.sprites,
            layout,
            scale,
        };
        compose_pieces(content, &mut frame);
        let wanted = (layout, scale, scene.arrows.clone());
        if scene.arrows.is_empty() {
            cache.arrows = None;
        } else if cache
            .arrows
            .as_ref()
            .is_none_or(|(drawn, _)| *drawn != wanted)
        {
            let paint = |cr: &_| {
                scene
                    .arrows
                    .iter()
                    .try_for_each(|arrow| marks::paint_arrow(cr, &layout, arrow))
            };
            let pixels = Pixels::paint(layout.side(), scale, paint);
            cache.arrows = Some((wanted, pixels.map(|pixels| node(widget, pixels, &layout))));
        }
        if let Some((_, Some(arrows))) = &cache.arrows {
            snapshot.append_node(arrows);
        }
        if scene.is_past {
            // Faded like an old photograph, so that nobody takes it for the game as it stands.
            snapshot.push_rounded_clip(&outline);
            snapshot.append_color(&gdk::RGBA::new(0.85, 0.8, 0.72, 0.3), &whole);
            snapshot.pop();
        }
        if scene.hidden {
            paint_pause(snapshot, &layout);
        }
        snapshot.restore();
    }

    /// The empty board. While the window is being resized it is plain, which is quick to paint,
    /// and the textured one follows from another thread.
    fn background(&self, widget: &gtk::Widget, wanted: Background) -> Option<gsk::RenderNode> {
        let mut cache = self.cache.borrow_mut();
        let resized = match &cache.background {
            Some((have, node)) if *have == wanted => return Some(node.clone()),
            Some((have, _)) => {
                have.look == wanted.look && have.layout.side() != wanted.layout.side()
            }
            None => false,
        };
        if !(resized && wanted.look.textured) {
            cache.background = wanted
                .render()
                .map(|pixels| (wanted, node(widget, pixels, &wanted.layout)));
            return cache.background.as_ref().map(|(_, node)| node.clone());
        }
        if !std::mem::replace(&mut cache.painting, true) {
            glib::spawn_future_local(render_on_worker(wanted, widget.clone(), self.cache.clone()));
        }
        plain(wanted, widget)
    }
}

async fn render_on_worker(wanted: Background, widget: gtk::Widget, cache: Rc<RefCell<Cache>>) {
    let painted = gio::spawn_blocking(move || wanted.render()).await;
    let textured = painted
        .ok()
        .flatten()
        .map(|pixels| node(&widget, pixels, &wanted.layout));
    // If the texture has failed, the plain board stays. Trying again would fail again.
    let background = textured.or_else(|| plain(wanted, &widget));
    let mut cache = cache.borrow_mut();
    cache.background = background.map(|background| (wanted, background));
    cache.painting = false;
    widget.queue_draw();
}

fn plain(wanted: Background, widget: &gtk::Widget) -> Option<gsk::RenderNode> {
    let look = wanted.look.untextured();
    let pixels = Background { look, ..wanted }.render()?;
    Some(node(widget, pixels, &wanted.layout))
}

fn node(widget: &gtk::Widget, pixels: Pixels, layout: &Layout) -> gsk::RenderNode {
    let renderer = widget.native().and_then(|native| native.renderer());
    pixels.into_node(layout.side(), renderer)
}

fn compose_pieces(content: &FrameContent, frame: &mut Frame) {
    let FrameContent {
        scene,
        animation,
        layout,
        ..
    } = *content;
    let pace = content.style.pace.unwrap_or(Pace::Quick);
    let moving_piece = animation.moving_piece(pace);
    let dragged = content.drag.and_then(|drag| Some((drag.from, drag.at?)));
    let arriving = moving_piece
        .as_ref()
        .map(|moving_piece| moving_piece.destination);
    let lifted =
        |square| Some(square) == arriving || dragged.is_some_and(|(from, _)| from == square);
    let marks = |frame: &mut Frame, under: bool| {
        for &(square, mark) in &scene.marks {
            if marks::lies_under_pieces(mark) == under
                && (mark != Mark::Movable || Some(square) != arriving)
            {
                frame.draw_on_square(square, Sprite::Mark(mark), 1.0);
            }
        }
    };
    let progress_of = |wanted: Effect| {
        let running = animation
            .changes(pace)
            .find(|(effect, _)| **effect == wanted);
        running.map(|(_, progress)| progress)
    };
    marks(frame, true);
    if let Some((square, piece)) = scene.ghost {
        frame.draw_on_square(square, Sprite::Piece(piece), CAPTURED_OPACITY);
    }
    for &(square, piece) in scene.pieces.iter().filter(|&&(square, _)| !lifted(square)) {
        let (centre, sprite) = (layout.centre(square), Sprite::Piece(piece));
        if let Some(progress) = progress_of(Effect::Crown(square)) {
            let (color, king) = (piece.color, false);
            let zoom = 1.0 + 0.2 * (PI * progress).sin();
            frame.draw(Sprite::Piece(Piece { color, king }), centre, zoom, 1.0);
            frame.draw(sprite, centre, zoom, progress);
        } else if let Some(progress) = progress_of(Effect::Cheer(piece.color)) {
            // A wave runs across the board, and lifts each of the winner's pieces twice.
            let delay = 0.3 * f64::from(layout.cell_of(square).0) / f64::from(layout.size());
            let phase = ((progress - delay) / 0.7).clamp(0.0, 1.0);
            let lift = (2.0 * PI * phase).sin().abs();
            frame.draw(sprite, centre, 1.0 + 0.22 * lift, 1.0);
        } else if scene.jumped.contains(square) {
            frame.draw_on_square(square, sprite, CAPTURED_OPACITY);
        } else {
            frame.draw_on_square(square, sprite, 1.0);
        }
    }
    for (effect, progress) in animation.changes(pace) {
        if let &Effect::Vanish(square, piece) = effect
            && !lifted(square)
        {
            let (zoom, opacity) = (1.0 - 0.35 * progress, 0.8 * (1.0 - progress));
            frame.draw(Sprite::Piece(piece), layout.centre(square), zoom, opacity);
        }
    }
    marks(frame, false);
    if let Some(moving) = moving_piece {
        let (from, to) = (layout.centre(moving.from), layout.centre(moving.to));
        let between = |from: f64, to: f64| from + (to - from) * moving.progress;
        let at = (between(from.0, to.0), between(from.1, to.1));
        let zoom = 1.0 + 0.1 * (PI * moving.progress).sin();
        frame.draw(Sprite::Piece(moving.piece), at, zoom, 1.0);
    }
    if let Some((piece, at)) = dragged.and_then(|(from, at)| Some((scene.piece_at(from)?, at))) {
        frame.draw(Sprite::Piece(piece), at, 1.1, 1.0);
    }
}

/// Dims the empty board and puts a pause sign on it.
fn paint_pause(snapshot: &gtk::Snapshot, layout: &Layout) {
    let [side, frame, cell] =
        [layout.side(), layout.frame, layout.cell].map(|length| length as f32);
    let squares = graphene::Rect::new(frame, frame, side - 2.0 * frame, side - 2.0 * frame);
    snapshot.append_color(&gdk::RGBA::new(0.14, 0.09, 0.06, 0.78), &squares);
    for offset in [-0.65, 0.2] {
        let (x, y) = (side / 2.0 + offset * cell, side / 2.0 - 0.8 * cell);
        let bar = graphene::Rect::new(x, y, 0.45 * cell, 1.6 * cell);
        snapshot.push_rounded_clip(&gsk::RoundedRect::from_rect(bar, 0.1 * cell));
        snapshot.append_color(&gdk::RGBA::new(0.96, 0.92, 0.82, 1.0), &bar);
        snapshot.pop();
    }
}
