//! The review's graph of the advantage. Estimates are a line; proved results are solid blocks.

use dama::{
    engine::review::{Point, Review},
    play::{Graph, Input},
};
use glib::clone;
use gtk::prelude::*;

use crate::ui::{board::theme::Rgb, model::Model};

const WHITE: Rgb = Rgb::hex(0xf6ead0);
const BLACK: Rgb = Rgb::hex(0x3a2b24);
const PROVED: Rgb = Rgb::hex(0xd9982b);
const MISTAKE: Rgb = Rgb::hex(0xdb2a22);

pub fn attach(area: &gtk::DrawingArea, model: &Model) {
    model.on_view(area, |area, _| area.queue_draw());
    area.set_draw_func(clone!(
        #[weak]
        model,
        move |_, cr, width, height| {
            if let Some(graph) = graph_of(&model) {
                // Cairo fails only when out of memory, and then there is nothing better to draw.
                let _ = paint(cr, &graph.review, graph.shown, width.into(), height.into());
            }
        }
    ));
    let click = gtk::GestureClick::new();
    click.connect_pressed(clone!(
        #[weak]
        model,
        #[weak]
        area,
        move |_, _, x, _| {
            let share = x / f64::from(area.width());
            if let Some(events) = graph_of(&model).and_then(|graph| events_at(&graph.review, share))
            {
                model.send(Input::ShowAfter(events));
            }
        }
    ));
    area.add_controller(click);
}

fn graph_of(model: &Model) -> Option<Graph> {
    model.current()?.graph.clone()
}

/// The point nearest to a share of the graph's width.
fn events_at(review: &Review, share: f64) -> Option<usize> {
    let last = review.points.len().checked_sub(1)?;
    let nearest = (share * last as f64).round() as usize;
    Some(review.points[nearest.min(last)].events)
}

fn paint(
    cr: &cairo::Context,
    review: &Review,
    viewed: usize,
    width: f64,
    height: f64,
) -> Result<(), cairo::Error> {
    let step = width / review.points.len().saturating_sub(1).max(1) as f64;
    let index_of = |events| review.points.partition_point(|point| point.events < events);
    // An estimate never reaches the edge; only a proved win does.
    let level = |point: &Point| match f64::from(point.advantage) {
        advantage if point.proved => f64::from(point.advantage.signum()).copysign(advantage),
        advantage => 0.8 * (advantage / 350.0).tanh(),
    };
    let at =
        |index: usize, point: &Point| (index as f64 * step, height / 2.0 * (1.0 - level(point)));
    BLACK.set_source(cr, 1.0);
    cr.paint()?;
    cr.move_to(0.0, height);
    for (index, point) in review.points.iter().enumerate() {
        let (x, y) = at(index, point);
        cr.line_to(x, y);
    }
    cr.line_to(width, height);
    WHITE.set_source(cr, 1.0);
    cr.fill()?;
    cr.rectangle(0.0, (height / 2.0).floor(), width, 1.0);
    Rgb::hex(0x9a8672).set_source(cr, 0.7);
    cr.fill()?;
    PROVED.set_source(cr, 1.0);
    let points = review.points.iter().enumerate();
    for (index, point) in points.filter(|(_, point)| point.proved) {
        let (x, y) = at(index, point);
        let top = (y - 3.0).clamp(0.0, (height - 6.0).max(0.0));
        cr.rectangle(x - step / 2.0, top, step, 6.0);
    }
    cr.fill()?;
    let middle = (index_of(viewed) as f64 * step).min(width - 1.0).max(1.0);
    cr.rectangle(middle - 1.0, 0.0, 2.0, height);
    Rgb::hex(0x1c71e8).set_source(cr, 0.9);
    cr.fill()?;
    MISTAKE.set_source(cr, 1.0);
    for index in review
        .findings
        .iter()
        .map(|finding| index_of(finding.ends + 1))
    {
        if let Some((x, y)) = review.points.get(index).map(|point| at(index, point)) {
            let y = y.min(height - 3.0).max(3.0);
            cr.arc(x, y, 2.75, 0.0, std::f64::consts::TAU);
            cr.fill()?;
        }
    }
    Ok(())
}
