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
    if better.is_none() {
        copy_solution(game, id, &mut task);
    }
    let mut task = Task::new(Record::new(task), start);
    task.solve(
        better
            .iter()
            .flat_map(|line| &line.turns)
            .flat_map(Turn::events),
    );
    task
}

/// Whether a turn from this position is marked as bad.
fn has_mistake(game: &Game, id: NodeId) -> bool {
    (game.lines_from(id).iter()).any(|&next| marks::is_bad(&game.tree().turn_strength(next)))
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

/// Copies the line that the author has chosen: one that is marked as good, the alternative to a
/// mistake, or the rest of a variation. What a player merely went on to do may be no solution.
fn copy_solution(game: &Game, id: NodeId, task: &mut Game) {
    let (tree, lines) = (game.tree(), || game.lines_from(id).iter().copied());
    let is_bad = |next| marks::is_bad(&tree.turn_strength(next));
    let good = lines().find(|&next| marks::is_good(&tree.turn_strength(next)));
    let is_chosen = has_mistake(game, id) || !game.is_on_main_line(id);
    let first = good.or_else(|| lines().find(|&next| is_chosen && !is_bad(next)));
    let line = first.into_iter().flat_map(|first| tree.line_from(first));
    let line = line.take_while(|&next| !is_bad(next));
    for (place, id) in line.enumerate() {
        let node = &tree[id];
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
