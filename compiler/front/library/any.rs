//! `Any`, and the way from a `dyn` type back to the type behind it.

use crate::intrinsics::{leak, read};

pub trait Any {}

impl<T> Any for T {}

impl dyn Any {
    pub fn is<T: Any>(&self) -> bool {
        self.downcast_ref::<T>().is_some()
    }
    pub fn downcast_ref<T: Any>(&self) -> Option<&T> {
        downcast_ref_of::<dyn Any, T>(self)
    }
    pub fn downcast_mut<T: Any>(&mut self) -> Option<&mut T> {
        downcast_mut_of::<dyn Any, T>(self)
    }
    pub fn downcast<T: Any>(self: Box<dyn Any>) -> Result<Box<T>, Box<dyn Any>> {
        downcast_box(self)
    }
}

// The compiler writes the bodies of these two. `D` is a `dyn` type.
pub(crate) fn downcast_ref_of<D, T>(object: &D) -> Option<&T> {
    None
}
pub(crate) fn downcast_mut_of<D, T>(object: &mut D) -> Option<&mut T> {
    None
}

pub(crate) fn downcast_box<D, T>(object: Box<D>) -> Result<Box<T>, Box<D>> {
    let Some(value) = downcast_ref_of::<D, T>(&*object) else {
        return Err(object);
    };
    let moved = Box::new(read(value));
    leak(object);
    Ok(moved)
}
