//! Converts a call's arguments and its result.

use std::marker::PhantomData;
use std::slice;

use gdext::meta::error::CallError;
use gdext::prelude::*;
use gdext::private::{CallContext, Signature as Original};
use gdext::sys::{
    GDEXTENSION_CALL_OK, GDExtensionCallError, GDExtensionClassInstancePtr as Instance,
    GDExtensionConstStringNamePtr, GDExtensionConstTypePtr, GDExtensionConstVariantPtr,
    GDExtensionObjectPtr, GDExtensionTypePtr, GDExtensionVariantPtr, PtrcallType,
};
use godot_core::meta::{EngineFromGodot, EngineToGodot, InParamTuple, OutParamTuple};

use super::refusal::{self, Harmless};

/// The parameters of a method.
///
/// The original conversion turns a value that does not fit into text, which can run a script, take
/// any time, and print an error of its own.
pub trait Parameters: InParamTuple {
    /// Converts the `argument` at each index, or gives the first index at which it does not fit.
    fn convert<'a>(argument: impl Fn(usize) -> &'a Variant) -> Result<Self, usize>;
}

macro_rules! parameters {
    ($(($($index:literal $type:ident),*))+) => {$(
        impl<$($type: FromGodot),*> Parameters for ($($type,)*)
        where
            Self: InParamTuple,
        {
            #[inline]
            #[allow(unused_variables, reason = "a method may have no parameters")]
            fn convert<'a>(argument: impl Fn(usize) -> &'a Variant) -> Result<Self, usize> {
                Ok(($(argument($index).try_to_relaxed::<$type>().or(Err::<_, usize>($index))?,)*))
            }
        }
    )+};
}

parameters! {
    () (0 A) (0 A, 1 B) (0 A, 1 B, 2 C) (0 A, 1 B, 2 C, 3 D) (0 A, 1 B, 2 C, 3 D, 4 E)
}

/// Each function has the contract of the original's.
pub struct Signature<Params, Ret>(PhantomData<(Params, Ret)>);

impl<Params: Parameters, Ret: ToGodot + Harmless> Signature<Params, Ret> {
    /// A call that is untyped, or leaves an argument out.
    #[inline]
    #[expect(
        clippy::too_many_arguments,
        clippy::unnecessary_wraps,
        reason = "the macros expect this form"
    )]
    pub unsafe fn in_varcall(
        instance: Instance,
        call: &CallContext,
        arguments: *const GDExtensionConstVariantPtr,
        count: i64,
        defaults: &[Variant],
        result: GDExtensionVariantPtr,
        error: *mut GDExtensionCallError,
        method: unsafe fn(Instance, Params) -> Ret,
    ) -> Result<(), CallError> {
        // SAFETY: the engine passes `count` pointers to live values, or null for none.
        let given: &[&Variant] = if count == 0 {
            &[]
        } else {
            unsafe { slice::from_raw_parts(arguments.cast(), count as usize) }
        };
        let least = Params::LEN - defaults.len();
        let argument =
            |index| given.get(index).copied().unwrap_or_else(|| &defaults[index - least]);
        let parameters = if (least..=Params::LEN).contains(&given.len()) {
            let refuse = |index| refusal::report_type(call, index, argument(index));
            Params::convert(argument).map_err(refuse).ok()
        } else {
            refusal::report_count(call, given.len(), least..=Params::LEN);
            None
        };
        // SAFETY: `instance` is of the method's class, and the engine lends a value and a status to fill.
        unsafe {
            let value = parameters.map_or_else(Ret::harmless, |all| method(instance, all));
            *result.cast() = value.to_variant();
            (*error).error = GDEXTENSION_CALL_OK;
        }
        Ok(())
    }
}

impl<Params: InParamTuple, Ret: EngineToGodot> Signature<Params, Ret> {
    /// A call whose types the script's compiler has checked.
    #[inline]
    pub unsafe fn in_ptrcall(
        instance: Instance,
        call: &CallContext,
        arguments: *const GDExtensionConstTypePtr,
        result: GDExtensionTypePtr,
        method: fn(Instance, Params) -> Ret,
        kind: PtrcallType,
    ) -> Result<(), CallError> {
        // SAFETY: the caller's.
        unsafe { Original::in_ptrcall(instance, call, arguments, result, method, kind) }
    }
}

impl<Params: OutParamTuple, Ret: EngineFromGodot + FromGodot> Signature<Params, Ret> {
    /// A call of a script's virtual method.
    pub unsafe fn out_script_virtual_call(
        class: &'static str,
        method: &'static str,
        name: GDExtensionConstStringNamePtr,
        object: GDExtensionObjectPtr,
        arguments: Params,
    ) -> Ret {
        // SAFETY: the caller's.
        unsafe { Original::out_script_virtual_call(class, method, name, object, arguments) }
    }
}
