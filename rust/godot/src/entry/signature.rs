//! Converts a call's arguments and its result.

use std::marker::PhantomData;
use std::{ptr, slice};

use gdext::meta::error::CallError;
use gdext::prelude::*;
use gdext::private::{CallContext, Signature as Original};
use gdext::sys::{
    GDExtensionCallError, GDExtensionClassInstancePtr as Instance, GDExtensionConstStringNamePtr,
    GDExtensionConstTypePtr, GDExtensionConstVariantPtr, GDExtensionObjectPtr, GDExtensionTypePtr,
    GDExtensionVariantPtr, PtrcallType,
};
use godot_core::meta::{EngineFromGodot, EngineToGodot, InParamTuple, OutParamTuple};

use super::refusal::{self, Harmless};

/// The most that any method has.
const MOST_PARAMETERS: usize = 8;

/// Each function has the contract of the original's, to which it hands its arguments.
pub struct Signature<Params, Ret>(PhantomData<(Params, Ret)>);

impl<Params: InParamTuple, Ret: EngineToGodot + Harmless> Signature<Params, Ret> {
    /// A call that is untyped, or leaves an argument out.
    #[inline]
    #[expect(clippy::too_many_arguments, reason = "the macros pass these")]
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
        const { assert!(Params::LEN <= MOST_PARAMETERS) };
        // SAFETY: the engine passes `count` pointers to live values, or null for none.
        let given: &[&Variant] = if count == 0 {
            &[]
        } else {
            unsafe { slice::from_raw_parts(arguments.cast(), count as usize) }
        };
        let least = Params::LEN - defaults.len();
        if (least..=Params::LEN).contains(&given.len()) {
            // The original would allocate this list.
            let mut all = [ptr::null(); MOST_PARAMETERS];
            let values = given.iter().copied().chain(&defaults[given.len() - least..]);
            all.iter_mut().zip(values).for_each(|(slot, value)| *slot = value.var_sys());
            let (all, count) = (all.as_ptr(), Params::LEN as i64);
            // SAFETY: `all` starts with a live value for each parameter.
            match unsafe {
                Original::in_varcall(instance, call, all, count, &[], result, error, method)
            } {
                Ok(()) => return Ok(()),
                Err(failure) => refusal::report_type(call, given, &failure),
            }
        } else {
            refusal::report_count(call, given.len(), least..=Params::LEN);
        }
        let harmless = |_, ()| Ret::harmless();
        // SAFETY: nothing has been written to `result`, and no argument is read.
        unsafe {
            Original::in_varcall(instance, call, ptr::null(), 0, &[], result, error, harmless)
        }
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
