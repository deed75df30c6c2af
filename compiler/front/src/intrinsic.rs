//! The functions that `library/intrinsics.rs` declares and describes, and that have no body there.

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($item:ident = $text:literal,)* $(..$group:ident($inner:ident))* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($item,)*
            $($group($inner),)*
        }

        impl $name {
            pub(crate) fn named(name: &str) -> Option<$name> {
                match name {
                    $($text => Some($name::$item),)*
                    _ => None$(.or($inner::named(name).map($name::$group)))*,
                }
            }
        }
    };
}

named! {
    /// One that `mono` answers or rewrites, once it knows the types.
    Query {
        MinValue = "min_value",
        MaxValue = "max_value",
        Bits = "bits",
        EmptySum = "empty_sum",
        IsSigned = "is_signed",
        IsScalar = "is_scalar",
        SizeOf = "size_of",
        PromisedSize = "promised_size",
        PromisedAlign = "promised_align",
        ItemCount = "item_count",
        CheckSameSize = "check_same_size",
        AllVariants = "all_variants",
        Discriminant = "discriminant",
        MaxItems = "max_items",
        MayBeZeroSized = "may_be_zero_sized",
        IsLibrary = "is_library",
        HasCustomEq = "has_custom_eq",
        HasCustomOrder = "has_custom_order",
        HasCustomHash = "has_custom_hash",
        HasCustomBorrow = "has_custom_borrow",
        HasCustomClone = "has_custom_clone",
        HasCustomCloneFrom = "has_custom_clone_from",
        HasCustomDisplay = "has_custom_display",
        HasCustomDebug = "has_custom_debug",
        HasCustomFused = "has_custom_fused",
        IsTransparent = "is_transparent",
        IsPlainData = "is_plain_data",
        IsPlainKey = "is_plain_key",
        HasOneOrder = "has_one_order",
        RunDisplay = "run_display",
        RunDebug = "run_debug",
        RunPointerFormat = "run_pointer_format",
        HasCustomFormat = "has_custom_format",
        HasStyledText = "has_styled_text",
        StyledText = "styled_text",
        HasFlags = "has_flags",
        InspectSample = "inspect_sample",
        UseFlags = "use_flags",
        TakesPointers = "takes_pointers",
        Unspecified = "unspecified",
        Unsupported = "unsupported",
        NeedsDrop = "needs_drop",
        DropsVisibly = "drops_visibly",
        Read = "read",
        Write = "write",
        Leak = "leak",
        ArrayItems = "array_items",
        Unsize = "unsize",
        NumbersCells = "numbers_cells",
        TracksIdentity = "tracks_identity",
        TracksCounts = "tracks_counts",
        IsAllocated = "is_allocated",
        IsCell = "is_cell",
        IsSizedEq = "is_sized_eq",
        NumberCells = "number_cells",
        TrackIdentity = "track_identity",
        TrackAddresses = "track_addresses",
        TrackCounts = "track_counts",
    }
}

named! {
    /// One that the mapping translates.
    Intrinsic {
        WrappingAdd = "wrapping_add",
        WrappingSub = "wrapping_sub",
        WrappingMul = "wrapping_mul",
        WrappingShl = "wrapping_shl",
        WrappingShr = "wrapping_shr",
        AddFits = "add_fits",
        SubFits = "sub_fits",
        MulFits = "mul_fits",
        CountOnes = "count_ones",
        LeadingZeros = "leading_zeros",
        TrailingZeros = "trailing_zeros",
        Retype = "retype",
        Filler = "filler",
        Alloc = "alloc",
        Shared = "shared",
        StaticPlace = "static_place",
        AllCells = "all_cells",
        AddCell = "add_cell",
        AllRefCells = "all_ref_cells",
        AddRefCell = "add_ref_cell",
        AllAllocations = "all_allocations",
        AddAllocation = "add_allocation",
        AllCounts = "all_counts",
        AddCounts = "add_counts",
        OpenLength = "open_length",
        SeqEmpty = "seq_empty",
        SeqLen = "seq_len",
        SeqPush = "seq_push",
        SeqAppend = "seq_append",
        SeqInsert = "seq_insert",
        SeqRemove = "seq_remove",
        SeqCopy = "seq_copy",
        SeqFind = "seq_find",
        AreAlike = "are_alike",
        SeqRepeat = "seq_repeat",
        SeqSlice = "seq_slice",
        SeqSliceMut = "seq_slice_mut",
        SeqToArray = "seq_to_array",
        OpenChoice = "open_choice",
        LocalChoice = "local_choice",
        HashSeed = "hash_seed",
        FastPath = "fast_path",
        Forgotten = "forgotten",
        Undefined = "undefined",
        Print = "print",
        WithDigit = "with_digit",
        ..Float(FloatFunction)
        ..Unicode(UnicodeTable)
    }
}

named! {
    /// One of `library/num/float/intrinsics.rs` whose first type is a float.
    FloatFunction {
        IsNan = "is_nan",
        Abs = "abs",
        Sqrt = "sqrt",
        Floor = "floor",
        Ceil = "ceil",
        Trunc = "trunc",
        Round = "round",
        RoundTiesEven = "round_ties_even",
        MulAdd = "mul_add",
        Decimal = "decimal",
        PlainText = "plain_text",
        ScientificText = "scientific_text",
        Powi = "powi",
        Powf = "powf",
        Log = "log",
        Hypot = "hypot",
        Atan2 = "atan2",
        Exp = "exp",
        Exp2 = "exp2",
        ExpM1 = "exp_m1",
        Ln = "ln",
        Ln1p = "ln_1p",
        Log2 = "log2",
        Log10 = "log10",
        Cbrt = "cbrt",
        Sin = "sin",
        Cos = "cos",
        Tan = "tan",
        Asin = "asin",
        Acos = "acos",
        Atan = "atan",
        Sinh = "sinh",
        Cosh = "cosh",
        Tanh = "tanh",
        Asinh = "asinh",
        Acosh = "acosh",
        Atanh = "atanh",
        ToDegrees = "to_degrees",
        ToRadians = "to_radians",
    }
}

named! {
    /// One of `library/char/tables.rs`.
    UnicodeTable {
        Alphabetic = "unicode_alphabetic",
        Numeric = "unicode_numeric",
        Lowercase = "unicode_lowercase",
        Uppercase = "unicode_uppercase",
        Cased = "unicode_cased",
        CaseIgnorable = "unicode_case_ignorable",
        Printable = "unicode_printable",
        PrintableAlone = "unicode_printable_alone",
        Lower1 = "unicode_lower_first",
        Lower2 = "unicode_lower_second",
        Upper1 = "unicode_upper_first",
        Upper2 = "unicode_upper_second",
        Upper3 = "unicode_upper_third",
    }
}
