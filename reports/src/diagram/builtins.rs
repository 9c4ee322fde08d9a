//! Leaves out the built-in classes and prototypes that would only be in the way.

use objlens_core::snapshot::{EdgeKind, NodeKind};

use super::{Builtins, Card, Diagram, Link, RowKind};

/// Settles `Auto`, the same way for all the diagrams.
pub fn choose(builtins: Builtins, diagrams: &[Diagram]) -> Builtins {
    if builtins != Builtins::Auto {
        return builtins;
    }
    let climbs_tower = |diagram: &Diagram| {
        let of_metaclass = |card: &Card| card.of.and_then(|id| diagram.cards.get(&id)).is_some_and(is_metaclass);
        let mut metaclasses = diagram.cards.values().filter(|card| is_metaclass(card));
        metaclasses.any(|card| card.root && !card.builtin || !card.builtin && of_metaclass(card))
    };
    let only_classes = |diagram: &Diagram| {
        let plain = |card: &Card| card.kind == NodeKind::Class || is_metaclass(card) || card.kind == NodeKind::Roots;
        diagram.cards.values().all(|card| card.builtin || plain(card) || card.kind == NodeKind::Closure)
    };
    if diagrams.iter().any(climbs_tower) || diagrams.iter().all(only_classes) {
        Builtins::Tower
    } else {
        Builtins::Near
    }
}

fn is_metaclass(card: &Card) -> bool {
    card.kind == NodeKind::Metaclass
}

pub fn trim(diagram: &mut Diagram, builtins: Builtins) {
    if builtins == Builtins::All {
        return;
    }
    let kept = diagram.reachable(|from, link| {
        !diagram.cards[&link.to].builtin || link.mark.is_some() || worth_a_box(from, link, builtins)
    });
    for index in 0..diagram.cards.len() {
        let card = &diagram.cards[index];
        let unseen = card.links.iter().filter(|link| !card.builtin && !kept.contains(&link.to));
        let notes: Vec<_> = unseen.filter_map(|link| in_words(card, link, diagram.label(link.to))).collect();
        diagram.cards[index].notes.extend(notes);
    }
    diagram.keep_only(&kept);
    for card in diagram.cards.values_mut().filter(|card| card.builtin && card.rows.is_empty()) {
        card.notes.clear();
    }
}

/// Whether the built-in node at the end of `link` is drawn.
fn worth_a_box(from: &Card, link: &Link, builtins: Builtins) -> bool {
    let tower = builtins == Builtins::Tower && from.kind.is_class();
    let touched = !from.builtin || from.root || from.rows.iter().any(|row| row.kind == RowKind::Method);
    match link.kind {
        EdgeKind::Super => tower || touched,
        EdgeKind::Class if from.kind.is_class() => tower && from.kind != NodeKind::Module,
        EdgeKind::Class | EdgeKind::Proto => touched && matches!(from.kind, NodeKind::Object | NodeKind::Slots),
        _ => false,
    }
}

/// What a card says in place of an arrow to the built-in node `target`, if its label does not say it already.
fn in_words(card: &Card, link: &Link, target: &str) -> Option<String> {
    let obvious = card.label.starts_with(target.trim_end_matches(".prototype"))
        || matches!(card.kind, NodeKind::Closure | NodeKind::Module | NodeKind::Include);
    (!obvious).then(|| format!("{}: {target}", link.kind.name()))
}
