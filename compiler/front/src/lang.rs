//! Lang items: the parts of the library that the compiler itself refers to, each with its path there.

use syntax::ast::{BinaryOp, UnaryOp};

macro_rules! lang_items {
    ($(#[$doc:meta])* $name:ident { $($item:ident = $path:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($item,)*
        }

        impl $name {
            pub(crate) const ALL: &[$name] = &[$($name::$item,)*];

            /// From the library's root. For a public item that is also its path in std.
            pub fn path(self) -> &'static str {
                match self {
                    $($name::$item => $path,)*
                }
            }
        }
    };
}

lang_items! {
    /// A struct or an enum.
    LangType {
        Str = "primitive::str",
        String = "string::String",
        Box = "boxed::Box",
        Rc = "rc::Rc",
        Weak = "rc::Weak",
        Owning = "ops::Owning",
        ManuallyDrop = "mem::ManuallyDrop",
        Vec = "vec::Vec",
        VecIntoIter = "vec::IntoIter",
        SampleIterator = "vec::sample::IntoIter",
        Keyed = "sample::Keyed",
        Cow = "borrow::Cow",
        Splice = "vec::Splice",
        Option = "option::Option",
        Result = "result::Result",
        Ordering = "cmp::Ordering",
        Range = "ops::Range",
        RangeFrom = "ops::RangeFrom",
        RangeFull = "ops::RangeFull",
        RangeInclusive = "ops::RangeInclusive",
        RangeTo = "ops::RangeTo",
        RangeToInclusive = "ops::RangeToInclusive",
        Reverse = "cmp::Reverse",
        Infallible = "convert::Infallible",
        PhantomData = "marker::PhantomData",
        IntErrorKind = "num::IntErrorKind",
        Saturating = "num::Saturating",
        Wrapping = "num::Wrapping",
        Bound = "ops::Bound",
        ControlFlow = "ops::ControlFlow",
        VecDeque = "collections::VecDeque",
        LinkedList = "collections::LinkedList",
        PeekMut = "collections::binary_heap::PeekMut",
        Map = "collections::map::Map",
        MapIter = "collections::iter::Iter",
        Set = "collections::set::Set",
        Hashed = "collections::map::Hashed",
        Sorted = "collections::map::Sorted",
        RandomState = "hash::RandomState",
        NonZero = "num::NonZero",
        TryFromSliceError = "array::TryFromSliceError",
        CharTryFromError = "char::CharTryFromError",
        FpCategory = "num::FpCategory",
        FloatErrorKind = "num::float::parse::FloatErrorKind",
        ParseFloatError = "num::ParseFloatError",
        ParseIntError = "num::ParseIntError",
        TryFromIntError = "num::TryFromIntError",
        ParseBoolError = "str::ParseBoolError",
        Utf8Error = "str::Utf8Error",
        FmtError = "fmt::Error",
        Formatter = "fmt::Formatter",
        Duration = "time::Duration",
        Path = "path::Path",
        PathBuf = "path::PathBuf",
        IoError = "io::Error",
        ErrorText = "error::ErrorText",
        FormatFlags = "fmt::entry::Flags",
        Arguments = "fmt::Arguments",
        FromFn = "fmt::FromFn",
        Cell = "cell::Cell",
        RefCell = "cell::RefCell",
        Ref = "cell::Ref",
        RefMut = "cell::RefMut",
        ConstPointer = "ptr::ConstPointer",
        MutPointer = "ptr::MutPointer",
        MaybeUninit = "mem::MaybeUninit",
        CVoid = "ffi::c_void",
        Address = "ffi::memory::Address",
        Scope = "ffi::memory::Scope",
        Word = "ffi::words::Word",
    }
}

lang_items! {
    LangTrait {
        Sized = "marker::Sized",
        Send = "marker::Send",
        Sync = "marker::Sync",
        Unpin = "marker::Unpin",
        Copy = "marker::Copy",
        Clone = "clone::Clone",
        Debug = "fmt::Debug",
        Default = "default::Default",
        Hash = "hash::Hash",
        Eq = "cmp::Eq",
        Ord = "cmp::Ord",
        PartialEq = "cmp::PartialEq",
        PartialOrd = "cmp::PartialOrd",
        Fn = "ops::Fn",
        FnMut = "ops::FnMut",
        FnOnce = "ops::FnOnce",
        Drop = "ops::Drop",
        Owner = "mem::Owner",
        Deref = "ops::Deref",
        Index = "ops::Index",
        Iterator = "iter::Iterator",
        DoubleEndedIterator = "iter::DoubleEndedIterator",
        ExactSizeIterator = "iter::ExactSizeIterator",
        FusedIterator = "iter::FusedIterator",
        Borrow = "borrow::Borrow",
        From = "convert::From",
        TryFrom = "convert::TryFrom",
        Display = "fmt::Display",
        Number = "num::Number",
        Span = "slice::Span",
        NoMethods = "marker::NoMethods",
        Integer = "num::Integer",
        Float = "num::Float",
        Widens = "num::Widens",
        Plain = "mem::transmute::Plain",
        Fieldless = "mem::transmute::Fieldless",
        Error = "error::Error",
        Concrete = "marker::Concrete",
        Binary = "fmt::Binary",
        Octal = "fmt::Octal",
        LowerHex = "fmt::LowerHex",
        UpperHex = "fmt::UpperHex",
        LowerExp = "fmt::LowerExp",
        UpperExp = "fmt::UpperExp",
        StdDisplay = "fmt::styled::StdDisplay",
    }
}

lang_items! {
    /// A function, a method of a trait, or each method of that name in the module's impls.
    LangFunction {
        Neg = "ops::Neg::neg",
        Not = "ops::Not::not",
        Add = "ops::Add::add",
        Sub = "ops::Sub::sub",
        Mul = "ops::Mul::mul",
        Div = "ops::Div::div",
        Rem = "ops::Rem::rem",
        BitAnd = "ops::BitAnd::bitand",
        BitOr = "ops::BitOr::bitor",
        BitXor = "ops::BitXor::bitxor",
        Shl = "ops::Shl::shl",
        Shr = "ops::Shr::shr",
        AddAssign = "ops::AddAssign::add_assign",
        SubAssign = "ops::SubAssign::sub_assign",
        MulAssign = "ops::MulAssign::mul_assign",
        DivAssign = "ops::DivAssign::div_assign",
        RemAssign = "ops::RemAssign::rem_assign",
        BitAndAssign = "ops::BitAndAssign::bitand_assign",
        BitOrAssign = "ops::BitOrAssign::bitor_assign",
        BitXorAssign = "ops::BitXorAssign::bitxor_assign",
        ShlAssign = "ops::ShlAssign::shl_assign",
        ShrAssign = "ops::ShrAssign::shr_assign",
        Eq = "cmp::PartialEq::eq",
        Ne = "cmp::PartialEq::ne",
        Lt = "cmp::PartialOrd::lt",
        Le = "cmp::PartialOrd::le",
        Gt = "cmp::PartialOrd::gt",
        Ge = "cmp::PartialOrd::ge",
        PartialCmp = "cmp::PartialOrd::partial_cmp",
        Cmp = "cmp::Ord::cmp",
        FloatOrder = "num::float::partial_order",
        TotalCmp = "num::float::bits::total_cmp",
        Deref = "ops::Deref::deref",
        DerefMut = "ops::DerefMut::deref_mut",
        Index = "ops::Index::index",
        IndexMut = "ops::IndexMut::index_mut",
        Drop = "ops::Drop::drop",
        Clone = "clone::Clone::clone",
        Default = "default::Default::default",
        From = "convert::From::from",

        IntoIter = "iter::IntoIterator::into_iter",
        Next = "iter::Iterator::next",
        Enumerate = "iter::Iterator::enumerate",
        Copied = "iter::Iterator::copied",
        SliceIter = "slice::iter",
        SliceIterMut = "slice::iter_mut",

        NextBack = "iter::DoubleEndedIterator::next_back",
        SizeHint = "iter::Iterator::size_hint",
        Len = "iter::ExactSizeIterator::len",
        Overridden = "iter::custom::overridden",
        HintedNext = "iter::custom::hinted_next",
        HintedLen = "iter::custom::hinted_len",
        AsksSizeHint = "iter::custom::asks_size_hint",
        IsAskedSizeHint = "iter::custom::is_asked_size_hint",

        IsPure = "laws::is_pure",
        IsTotal = "laws::is_total",
        AlwaysEnds = "laws::always_ends",
        ComparesKeys = "laws::compares_keys",
        BreaksTiesSafely = "laws::breaks_ties_safely",
        Unwrap = "option::unwrap",
        ReverseOrder = "cmp::reverse",
        Then = "cmp::then",
        ThenWith = "cmp::then_with",
        CloneFrom = "clone::Clone::clone_from",
        Hash = "hash::Hash::hash",

        DisplayText = "fmt::display",
        StyledText = "fmt::styled::StdDisplay::styled_text",
        DisplayWithFlags = "fmt::entry::display_with",
        DebugWithFlags = "fmt::entry::debug_with",
        WriteStr = "fmt::formatter::write_str",
        WriteFmt = "fmt::formatter::write_fmt",
        WriteChar = "fmt::Write::write_char",
        CheckWidth = "fmt::check_width",
        DebugText = "fmt::debug::debug",
        DebugFmt = "fmt::Debug::fmt",
        DebugStart = "fmt::with_start",
        DebugField = "fmt::with_field",
        DebugEnd = "fmt::with_end",
        DebugLine = "fmt::with_line",
        DebugPadded = "fmt::with_padded",
        IsPretty = "fmt::is_pretty",

        DowncastRef = "any::downcast_ref_of",
        DowncastMut = "any::downcast_mut_of",
        WithErrorText = "error::with_error_text",
        EntryWithErrorText = "error::entry_with_error_text",

        DropInPlace = "mem::drop_in_place",
        DropItems = "mem::drop_items",
        Release = "mem::Owner::release",
        Unsized = "heap::as_unsized",
        UnsizedWeak = "heap::weak_as_unsized",
        StaticPlace = "intrinsics::static_place",

        Null = "ptr::null",
        FromRef = "ptr::from_ref",
        FromMut = "ptr::from_mut",
        OfLiveCell = "ptr::of_live_cell",
        AreSame = "ptr::eq",
        OfItems = "ptr::of_items",
        OfItemsMut = "ptr::of_items_mut",
        AsPtr = "ptr::as_ptr",
        AsMutPtr = "ptr::as_mut_ptr",
        UninitAsPtr = "mem::as_ptr",
        UninitAsMutPtr = "mem::as_mut_ptr",
        CStrAsPtr = "ffi::as_ptr",
        Within = "ptr::within",
        AtNumber = "ptr::at_number",
        AddressNumber = "ptr::number",
        Element = "ptr::element",
        Elements = "ptr::elements",

        EntryWithPointers = "ffi::given::entry",
        GivenConst = "ffi::given::const_pointer",
        GivenMut = "ffi::given::mut_pointer",

        Place = "ffi::memory::place",
        OfPlace = "ffi::memory::of_place",
        NewScope = "ffi::memory::new_scope",
        LeaveScope = "ffi::memory::leave_scope",
        HeldBy = "ffi::memory::held_by",

        Entry = "ffi::calls::entry",
        Begin = "ffi::calls::begin",
        End = "ffi::calls::end",
        Call = "ffi::calls::call",
        CallForGood = "ffi::calls::call_for_good",
        NoArguments = "ffi::calls::no_arguments",
        WithValue = "ffi::calls::with_value",
        WithReference = "ffi::calls::with_reference",
        WithPlace = "ffi::calls::with_place",
        WithPointer = "ffi::calls::with_pointer",

        Load = "ffi::words::load",
        LoadInteger = "ffi::words::load_integer",
        LoadBool = "ffi::words::load_bool",
        LoadArray = "ffi::words::load_array",
        LoadConst = "ffi::words::load_const",
        LoadMut = "ffi::words::load_mut",
        LoadUninit = "ffi::words::load_uninit",
        Store = "ffi::words::store",
        StoreInteger = "ffi::words::store_integer",
        StoreBool = "ffi::words::store_bool",
        StoreArray = "ffi::words::store_array",
        StoreConst = "ffi::words::store_const",
        StoreMut = "ffi::words::store_mut",
        StoreUninit = "ffi::words::store_uninit",
    }
}

impl LangTrait {
    /// The trait that std's derive of this name implements.
    pub(crate) fn derivable(name: &str) -> Option<LangTrait> {
        let mut derivable = LangTrait::ALL
            .iter()
            .copied()
            .filter(|lang| lang.is_derivable());
        derivable.find(|lang| lang.path().rsplit(':').next() == Some(name))
    }

    pub(crate) fn is_derivable(self) -> bool {
        use LangTrait as T;
        matches!(
            self,
            T::Clone
                | T::Copy
                | T::Debug
                | T::Default
                | T::Eq
                | T::Hash
                | T::Ord
                | T::PartialEq
                | T::PartialOrd
        )
    }
}

/// What a method of one of the operators' traits stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Unary(UnaryOp),
    Binary(BinaryOp),
    /// `+=` and the like.
    Assign(BinaryOp),
}

const OPERATORS: [(Operator, LangFunction); 28] = {
    use BinaryOp as B;
    use LangFunction as F;
    use Operator::{Assign, Binary, Unary};
    [
        (Unary(UnaryOp::Neg), F::Neg),
        (Unary(UnaryOp::Not), F::Not),
        (Binary(B::Add), F::Add),
        (Binary(B::Sub), F::Sub),
        (Binary(B::Mul), F::Mul),
        (Binary(B::Div), F::Div),
        (Binary(B::Rem), F::Rem),
        (Binary(B::BitAnd), F::BitAnd),
        (Binary(B::BitOr), F::BitOr),
        (Binary(B::BitXor), F::BitXor),
        (Binary(B::Shl), F::Shl),
        (Binary(B::Shr), F::Shr),
        (Binary(B::Eq), F::Eq),
        (Binary(B::Ne), F::Ne),
        (Binary(B::Lt), F::Lt),
        (Binary(B::Le), F::Le),
        (Binary(B::Gt), F::Gt),
        (Binary(B::Ge), F::Ge),
        (Assign(B::Add), F::AddAssign),
        (Assign(B::Sub), F::SubAssign),
        (Assign(B::Mul), F::MulAssign),
        (Assign(B::Div), F::DivAssign),
        (Assign(B::Rem), F::RemAssign),
        (Assign(B::BitAnd), F::BitAndAssign),
        (Assign(B::BitOr), F::BitOrAssign),
        (Assign(B::BitXor), F::BitXorAssign),
        (Assign(B::Shl), F::ShlAssign),
        (Assign(B::Shr), F::ShrAssign),
    ]
};

impl Operator {
    /// The method that overloads it. `&&` and `||` have none, so they must not be asked.
    pub fn method(self) -> LangFunction {
        let entry = OPERATORS.iter().find(|(operator, _)| *operator == self);
        entry.expect("the operator can be overloaded").1
    }

    pub fn of_method(method: LangFunction) -> Option<Operator> {
        let entry = OPERATORS.iter().find(|(_, own)| *own == method)?;
        Some(entry.0)
    }
}
