//! A position for paper, where nobody can step back to see how it came about.

use crate::{
    game::{Game, NodeId},
    play::view::{Scene, Step},
    rules::RoutedMove,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// With the author's drawings, and with whose turn it is.
    pub scene: Scene,
    /// What has led to the position.
    pub after: Option<Step>,
    /// The last move, if it allows a huff. Which piece may be huffed cannot be told without it.
    pub offending_move: Option<RoutedMove>,
}

impl Diagram {
    pub fn of(game: &Game, id: NodeId) -> Self {
        let node = &game.tree()[id];
        let standing = node.standing();
        let mut scene = Scene::of(standing.rules.set, standing.position());
        scene.draw(&node.drawings());
        scene.turn = (!standing.is_over()).then(|| standing.turn());
        let last_move = game.tree().last_move(id).map(|(_, mv)| mv.clone());
        Self {
            scene,
            after: Step::alone(game, id).filter(|step| step.side.is_some()),
            offending_move: last_move.filter(|_| standing.huffable().any()),
        }
    }
}
