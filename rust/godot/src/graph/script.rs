//! Asks a script the questions of a [`Graph`].

use std::cell::Cell;
use std::ptr;
use std::sync::Arc;

use beeline_core::graph::{Answer, Graph, GraphError};
use beeline_core::search::Counters;
use godot::prelude::*;
use godot::sys;

use super::PathGraph;
use crate::any_thread::AnyThread;
use crate::arguments::{number_in, wrong_value};
use crate::misuse::Misuse;
use crate::search::Progress;

thread_local! {
    static IS_IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// Fails while this thread is inside a method of any script graph.
pub fn refuse_inside_callback() -> Result<(), Misuse> {
    if IS_IN_CALLBACK.get() {
        Err("a PathGraph's own methods may not start or step a search of a PathGraph")?;
    }
    Ok(())
}

pub(super) struct ScriptGraph {
    object: AnyThread<Gd<PathGraph>>,
    progress: Arc<Progress>,
    is_valid_node: StringName,
    get_neighbor_count: StringName,
    get_neighbor: StringName,
    get_step_cost: StringName,
    estimate: Option<StringName>,
    get_revision: Option<StringName>,
}

impl ScriptGraph {
    pub fn new(object: Gd<PathGraph>, progress: Arc<Progress>) -> Self {
        let optional = |name| Some(StringName::from(name)).filter(|name| object.has_method(name));
        Self {
            is_valid_node: "_is_valid_node".into(),
            get_neighbor_count: "_get_neighbor_count".into(),
            get_neighbor: "_get_neighbor".into(),
            get_step_cost: "_get_step_cost".into(),
            estimate: optional("_estimate"),
            get_revision: optional("_get_revision"),
            object: AnyThread(object),
            progress,
        }
    }

    /// Calls `method`, whose answer `read` must accept as what `expected` describes.
    fn ask<T, const N: usize>(
        &self,
        method: &StringName,
        nodes: [i64; N],
        expected: &str,
        read: impl FnOnce(&Variant) -> Option<T>,
    ) -> Answer<T> {
        if self.progress.has_ended() {
            return Err(GraphError::Unanswered("the search was cancelled".into()));
        }
        IS_IN_CALLBACK.set(true);
        let answer = call(&self.object.0, method, &nodes.map(|node| node.to_variant()));
        IS_IN_CALLBACK.set(false);
        answer.as_ref().and_then(read).ok_or_else(|| complaint(method, &nodes, answer, expected))
    }
}

impl Graph for ScriptGraph {
    fn revision(&mut self) -> Answer<u64> {
        let Some(method) = &self.get_revision else { return Ok(0) };
        self.ask(method, [], "an int", int_in).map(i64::cast_unsigned)
    }

    fn is_valid(&mut self, node: i64) -> Answer<bool> {
        self.ask(&self.is_valid_node, [node], "a bool", |answer| answer.try_to().ok())
    }

    fn neighbor_count(&mut self, node: i64) -> Answer<i64> {
        self.ask(&self.get_neighbor_count, [node], "an int", int_in)
    }

    fn neighbor(&mut self, node: i64, index: i64) -> Answer<i64> {
        self.ask(&self.get_neighbor, [node, index], "an int", int_in)
    }

    fn step_cost(&mut self, from: i64, to: i64, _index: i64) -> Answer<f64> {
        self.ask(&self.get_step_cost, [from, to], "a number", number_in)
    }

    fn estimate(&mut self, node: i64, goal: i64) -> Answer<f64> {
        let Some(method) = &self.estimate else { return Ok(0.0) };
        self.ask(method, [node, goal], "a number", number_in)
    }

    fn observe(&mut self, counters: Counters) {
        self.progress.publish(counters);
    }
}

fn int_in(answer: &Variant) -> Option<i64> {
    answer.try_to().ok()
}

/// The script's answer, if it has such a method. `godot`'s own wrappers for this call look the
/// method up twice, and panic on an answer of the wrong type.
fn call<const N: usize>(
    object: &Gd<PathGraph>,
    method: &StringName,
    arguments: &[Variant; N],
) -> Option<Variant> {
    let pointers = arguments.each_ref().map(Variant::var_sys);
    let mut answer = Variant::nil();
    let mut error = sys::default_call_error();
    // SAFETY: `object` is a counted reference and the other pointers are to live locals. The engine
    // writes a new value over `answer`, which is nil and so owns nothing.
    unsafe {
        sys::interface_fn!(object_call_script_method)(
            object.obj_sys(),
            method.string_sys(),
            pointers.as_ptr(),
            N as i64,
            ptr::from_mut(&mut answer).cast(),
            &raw mut error,
        );
    }
    (error.error == sys::GDEXTENSION_CALL_OK).then_some(answer)
}

#[cold]
fn complaint(
    method: &StringName,
    nodes: &[i64],
    answer: Option<Variant>,
    expected: &str,
) -> GraphError {
    let arguments: Vec<String> = nodes.iter().map(i64::to_string).collect();
    let call = format!("{method}({})", arguments.join(", "));
    let text = match answer {
        Some(answer) => wrong_value(&call, &answer, expected).to_string(),
        None => format!("cannot call {call}; the graph's script must have that method"),
    };
    GraphError::Unanswered(text.into())
}
