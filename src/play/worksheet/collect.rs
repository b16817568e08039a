//! Makes a task of a position in a game, with a solution from what the game knows of it.

use crate::{
    engine::{Turn, explanation::Explanation},
    formats::worksheet::{Task, task_node},
    game::{Event, Game, NodeId, Record},
    notation::{comment::Drawing, marks},
};

/// Of the game's own continuation so many events are the solution, and then any captures.
const PLAYED_ON: usize = 7;

/// `better` is the line that the review would have had played there.
pub fn task_at(record: &Record, id: NodeId, better: Option<&Explanation>) -> Task {
    let game = &record.game;
    let problem_start = task_node(game).or(game.begins_from_set_up().then_some(NodeId::ROOT));
    if problem_start == Some(id) && better.is_none() && !has_mistake(game, id) {
        return Task::new(Record::new(game.clone()), 0);
    }
    let mut task = game.starting_at(id);
    let start = task.events();
    task.annotate(task.present())
        .set_drawings(&drawings(game, id));
    match better {
        Some(better) => {
            let mut events = better.turns.iter().flat_map(Turn::events);
            // The line was found in this very position.
            let _ = events.try_for_each(|event| task.write_down(event).map(drop));
        }
        None => copy_solution(game, id, &mut task),
    }
    Task::new(Record::new(task), start)
}

fn strength(game: &Game, id: NodeId) -> String {
    let is_huff = matches!(game.tree()[id].event(), Some(Event::Huff(_)));
    let last = game.tree()[id].first_child().filter(|_| is_huff);
    game.tree()[last.unwrap_or(id)].annotation().strength
}

/// Whether a turn from this position is marked as bad.
fn has_mistake(game: &Game, id: NodeId) -> bool {
    (game.lines_from(id).iter()).any(|&next| marks::is_bad(&strength(game, next)))
}

/// At a marked mistake, the arrows of the turns from there would give the answer away.
fn drawings(game: &Game, id: NodeId) -> Vec<Drawing> {
    let tree = game.tree();
    let shows = |drawing: &Drawing, next: NodeId| match tree[next].event() {
        Some(Event::Move(mv)) => (mv.route.windows(2)).any(|leg| leg == [drawing.from, drawing.to]),
        Some(&Event::Huff(square)) => [drawing.from, drawing.to] == [square; 2],
        _ => false,
    };
    let firsts = game.lines_from(id).iter();
    let turns = firsts.flat_map(|&first| tree.line_from(first).take(2));
    let mut drawings = tree[id].drawings();
    if has_mistake(game, id) {
        drawings.retain(|drawing| !turns.clone().any(|next| shows(drawing, next)));
    }
    drawings
}

/// Copies the line that is marked as good, or else the first that is not marked as bad.
fn copy_solution(game: &Game, id: NodeId, task: &mut Game) {
    let lines = || game.lines_from(id).iter().copied();
    let good = lines().find(|&next| marks::is_good(&strength(game, next)));
    let first = good.or_else(|| lines().find(|&next| !marks::is_bad(&strength(game, next))));
    let line = first
        .into_iter()
        .flat_map(|first| game.tree().line_from(first));
    for (place, id) in line.enumerate() {
        let node = &game.tree()[id];
        let is_wanted = match node.event() {
            Some(Event::Move(mv)) if mv.effect.taken.is_empty() => {
                place < PLAYED_ON || !game.is_on_main_line(id)
            }
            event => matches!(event, Some(Event::Move(_) | Event::Huff(_))),
        };
        let event = node.event().filter(|_| is_wanted).cloned();
        let Some(copy) = event.and_then(|event| task.write_down(event).ok()) else {
            return;
        };
        task.annotate(copy).set_annotation(&node.annotation());
    }
}
