//! The identities of items. Each is an index into a table of [`Items`](crate::resolve::Items).

macro_rules! ids {
    ($($id:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(pub(crate) usize);
    )*};
}

ids!(ModuleId, FunctionId, DataId, TraitId, ImplId, AliasId);
