//! Mistakes that a program makes without being told. Those that the shared structures reveal are found here; a front end
//! reports those of its own language with [`Vm::report_trap`].

use std::ops::ControlFlow;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::reach::{CellSet, Reach};
use super::{Origin, Route, Study};
use crate::code::Reg;
use crate::snapshot::{Lens, Place};
use crate::{ClassKind, Event, Interest, Kind, Sym, Value, Vm};

/// One kind of mistake on one line.
#[derive(Clone, Debug)]
pub struct Trap {
    pub name: String,
    pub place: Option<Place>,
    pub cause: String,
    pub fix: String,
    /// What holds the object, where that is the trouble.
    pub route: Option<Route>,
    pub count: usize,
}

impl Vm {
    /// Tells of a mistake made on the current line. `name` is a few words, the same each time; `cause` and `fix` are a
    /// sentence each, in which `{}` stands for the label of `subject`.
    pub fn report_trap(&mut self, name: &str, subject: Value, cause: &str, fix: &str) {
        self.emit(Event::Note { kind: "trap", subject, text: &[name, cause, fix].join("\0") });
    }
}

/// Finds the traps of a run, in order of their lines.
#[derive(Default)]
pub struct Traps {
    found: IndexMap<(String, Option<Place>), Trap, FxBuildHasher>,
    /// Where each finaliser that has not run was registered, by its target's serial number.
    registered: FxHashMap<u32, Option<Place>>,
    /// Traps that stand unless these objects are dealt with at exit.
    unless_at_exit: Vec<(Vec<u32>, Trap)>,
    /// The serial numbers of the objects that were finalised at exit, or passed to the program's code then.
    seen_at_exit: Option<FxHashSet<u32>>,
}

impl Traps {
    fn add(&mut self, trap: Trap) {
        let key = (trap.name.clone(), trap.place.clone());
        self.found.entry(key).and_modify(|first| first.count += trap.count).or_insert(trap);
    }

    fn method_defined(&mut self, lens: &Lens, holder: Value, name: Sym) -> Option<()> {
        let vm = lens.vm;
        let alias = vm
            .get::<crate::Class>(holder)
            .and_then(|_| vm.methods(holder).get(&name))
            .filter(|it| it.original != name)?;
        let class = Some(vm.class(holder)).filter(|link| link.kind == ClassKind::Origin)?.attached;
        let code = |body: Value| body.as_closure().map(|closure| closure.code());
        let prepended = vm.chain(class).take_while(|&link| link != holder).find(|&link| {
            vm.methods(link)
                .get(&alias.original)
                .is_some_and(|it| code(it.body).is_some() && code(it.body) == code(alias.body))
        })?;
        let (alias, original) = (vm.name(name), vm.name(alias.original));
        let (module, class) = (lens.label(vm.class(prepended).attached), lens.label(class));
        let when = lens.made_at(prepended).map(|place| format!(" at line {}", place.line)).unwrap_or_default();
        self.add(Trap {
            name: "alias after prepend".into(),
            place: lens.here(),
            cause: format!(
                "{module} was prepended to {class}{when}, so `{alias}` saved {module}'s `{original}` and not {class}'s. A new \
                 `{original}` that calls the alias will be called back by its `super`, without end."
            ),
            fix: "Make the alias before the prepend, or make both patches with prepend.".into(),
            route: None,
            count: 1,
        });
        Some(())
    }

    /// Looks at each finaliser that is still waiting when the program ends.
    fn program_ended(&mut self, lens: &Lens) {
        let vm = lens.vm;
        let targets: FxHashSet<Value> = vm.finalisers().iter().map(|finaliser| finaliser.target).collect();
        let reach = Reach::everything(lens, CellSet::new(vm));
        let indexes = reach.order.iter().zip(0..).filter(|(reached, _)| targets.contains(&reached.cell));
        let indexes: FxHashMap<Value, u32> = indexes.map(|(reached, index)| (reached.cell, index)).collect();
        // One object stands for all that were registered on a line and are held in the same way.
        let mut groups = IndexMap::<_, Vec<Value>, FxBuildHasher>::default();
        for target in vm.finalisers().iter().map(|finaliser| finaliser.target) {
            let Some(place) = self.registered.get(&target.serial()) else { continue };
            let holding = indexes.get(&target).map(|&index| reach.is_held_by_own_finaliser(index));
            groups.entry((place.clone(), holding)).or_default().push(target);
        }
        for ((place, holding), targets) in groups {
            let (label, count) = (lens.label(targets[0]), targets.len());
            let route = indexes.get(&targets[0]).map(|&index| Route::new(lens, &reach, index));
            let trap = |name: &str, cause, fix: &str| Trap {
                name: name.into(),
                place: place.clone(),
                cause,
                fix: fix.into(),
                route: route.clone(),
                count,
            };
            if holding == Some(true) {
                self.add(trap(
                    "finaliser holds its object",
                    format!(
                        "The finaliser of {label} refers to {label}, so no collection can ever find it unreachable."
                    ),
                    "Give the finaliser only what it needs, and make it where the object is not in scope.",
                ));
            } else if !matches!(route.as_ref().map(|route| &route.origin), Some(Origin::Runtime(name)) if name.contains("constant"))
            {
                let cause = match route {
                    Some(_) => format!(
                        "{label} was still reachable when the program ended, and finalisers do not run at exit."
                    ),
                    None => {
                        format!("{label} was unreachable, but the program ended before a collection found that out.")
                    }
                };
                let fix = "Release the resource explicitly, or at exit; keep the finaliser only as a safety net.";
                let serials = targets.iter().map(|target| target.serial()).collect();
                self.unless_at_exit.push((serials, trap("finaliser never ran", cause, fix)));
            }
        }
    }
}

impl Study for Traps {
    type Found = Vec<Trap>;

    fn interest(&self) -> Interest {
        Interest::CALLS
    }

    fn event(&mut self, lens: &Lens, event: Event) -> ControlFlow<()> {
        let vm = lens.vm;
        match (event, &mut self.seen_at_exit) {
            (Event::Note { kind: "trap", subject, text }, _) => {
                let label = lens.show(subject);
                let mut parts = text.splitn(3, '\0').map(|part| part.replace("{}", &label));
                let [name, cause, fix] = std::array::from_fn(|_| parts.next().unwrap_or_default());
                self.add(Trap { name, place: lens.here(), cause, fix, route: None, count: 1 });
            }
            (Event::MethodDefined { holder, name }, _) if holder.is(Kind::Class) => {
                _ = self.method_defined(lens, holder, name)
            }
            (Event::FinaliserAdded { target, .. }, _) => _ = self.registered.insert(target.serial(), lens.here()),
            (Event::FinaliserRun { serial, .. }, Some(seen)) => _ = seen.insert(serial),
            (Event::Call, Some(seen)) if vm.frame(vm.depth()).is_some_and(|frame| frame.is_users()) => {
                seen.extend((0..4).filter_map(|index| vm.register(vm.depth(), Reg::param(index))).map(Value::serial));
            }
            (Event::End { .. }, _) => {
                if !vm.finalisers().is_empty() {
                    self.program_ended(lens);
                }
                self.seen_at_exit = Some(FxHashSet::default());
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn finish(mut self) -> Vec<Trap> {
        let seen = self.seen_at_exit.take().unwrap_or_default();
        for (serials, trap) in std::mem::take(&mut self.unless_at_exit) {
            let count = serials.iter().filter(|serial| !seen.contains(serial)).count();
            if count > 0 {
                self.add(Trap { count, ..trap });
            }
        }
        let mut traps: Vec<_> = self.found.into_values().collect();
        traps.sort_by(|a, b| a.place.cmp(&b.place));
        traps
    }
}
