//! Hive's built-in scalar functions and operators.

use strum::{Display, EnumString};

/// Its name is that of its variant in snake case, unless it says otherwise.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Function {
    #[strum(to_string = "=")] Equal,
    #[strum(to_string = "<>")] NotEqual,
    #[strum(to_string = "<")] Less,
    #[strum(to_string = "<=")] AtMost,
    #[strum(to_string = ">")] Greater,
    #[strum(to_string = ">=")] AtLeast,
    #[strum(to_string = "<=>")] NullSafeEqual,
    #[strum(to_string = "isnull")] IsNull,
    #[strum(to_string = "isnotnull")] IsNotNull,
    #[strum(to_string = "istrue")] IsTrue,
    #[strum(to_string = "isnottrue")] IsNotTrue,
    #[strum(to_string = "isfalse")] IsFalse,
    #[strum(to_string = "isnotfalse")] IsNotFalse,
    #[strum(to_string = "rlike", serialize = "regexp")] Rlike,
    #[strum(to_string = "char_length", serialize = "character_length")] CharLength,
    #[strum(to_string = "day", serialize = "dayofmonth")] Day,
    #[strum(to_string = "power", serialize = "pow")] Power,
    #[strum(to_string = "substr", serialize = "substring")] Substr,
    #[strum(to_string = "~")] BitNot,
    #[strum(to_string = "upper", serialize = "ucase")] Upper,
    #[strum(to_string = "lower", serialize = "lcase")] Lower,
    #[strum(to_string = "+")] Plus,
    #[strum(to_string = "-")] Minus,
    #[strum(to_string = "*")] Times,
    #[strum(to_string = "/")] Divide,
    #[strum(to_string = "%", serialize = "mod")] Mod,
    #[strum(to_string = "&")] BitAnd,
    #[strum(to_string = "|")] BitOr,
    #[strum(to_string = "^")] BitXor,
    #[strum(to_string = "ceil", serialize = "ceiling")] Ceil,
    #[strum(to_string = "coalesce", serialize = "nvl", serialize = "ifnull")] Coalesce,
    And, Or, Not, Between, In, Like, Likeany, Likeall, ArrayContains, InFile,
    Length, OctetLength, Ascii, Instr, Locate, FindInSet, Field, Levenshtein, Year, Quarter, Month, Hour, Minute,
    Second, Weekofyear, Dayofweek, Datediff, Size, Hash, MurmurHash, CardinalityViolation,
    Div, UnixTimestamp, ToUnixTimestamp, Crc32, Factorial, Grouping, SurrogateKey,
    Rand, Exp, Ln, Log, Log2, Log10, Sqrt, Cbrt, Sin, Cos, Tan, Asin, Acos, Atan, Degrees, Radians, Sign, E, Pi,
    MonthsBetween, XpathDouble, XpathNumber,
    Concat, ConcatWs, SubstringIndex, Trim, Ltrim, Rtrim, Lpad, Rpad, Reverse, Repeat, Space, Replace, RegexpReplace,
    RegexpExtract, Translate, Initcap, Soundex, Chr, Elt, Printf, FormatNumber, ParseUrl, GetJsonObject, Base64,
    Decode, Hex, Bin, Conv, Md5, Sha, Sha1, Sha2, MaskHash, Uuid, FromUnixtime, DateFormat, AddMonths, LastDay,
    NextDay, Trunc, Reflect, JavaMethod, XpathString, CurrentUser, CurrentDatabase, LoggedInUser, Version, Quote,
    Unbase64, Unhex, Encode, Binary, AesEncrypt, AesDecrypt,
    ToDate, DateAdd, DateSub, CurrentDate,
    FromUtcTimestamp, ToUtcTimestamp, CurrentTimestamp,
    Split, Xpath,
    StrToMap,
    Positive, Negative, Abs, Round, Bround, Shiftleft, Shiftright, Nullif, Mask, MaskFirstN, MaskLastN,
    MaskShowFirstN, MaskShowLastN, SortArray, ArrayDistinct, ArraySlice,
    Pmod, Floor, Greatest, Least, If, When, Case, Index, Array, Map, Struct, NamedStruct, MapKeys, MapValues,

    // No statement can call the rest by name.
    Cast,
    /// A field of a struct, with the field's name as its second argument.
    #[strum(to_string = ".")] Member,
    /// A function that Hive does not ship, with its name as the first argument.
    #[strum(to_string = "udf")] Unknown,
    /// One whose length is no constant.
    Interval,
    /// A subquery that is not yet a join, by its number.
    Subquery,
    /// Fails the query if a scalar subquery has more than one row.
    SqCountCheck,
    /// A value that a scheduler fills in, by its number.
    Placeholder,
    /// A value or its square, as a variance sums them. Calcite adds these too late to compute them below a join.
    VarianceTerm,
    /// A cast that changes only whether Calcite takes a value to be NOT NULL.
    Nullability,
    /// What `Expr::call` gives for a column or a constant.
    NotACall,
}

use Function::*;

impl Function {
    /// `=`, `<>`, `<`, `<=`, `>` or `>=`.
    pub fn is_comparison(self) -> bool {
        self.mirrored().is_some()
    }

    /// A comparison, or `<=>`.
    pub fn compares_two(self) -> bool {
        self.is_comparison() || self == NullSafeEqual
    }

    /// The comparison that says the same with its sides exchanged.
    pub fn mirrored(self) -> Option<Self> {
        Some(match self {
            Equal | NotEqual => self,
            Less => Greater,
            Greater => Less,
            AtMost => AtLeast,
            AtLeast => AtMost,
            _ => return None,
        })
    }

    /// The test that is true where this one is false.
    pub fn opposite(self) -> Option<Self> {
        let pairs = [
            (Equal, NotEqual),
            (Less, AtLeast),
            (Greater, AtMost),
            (IsNull, IsNotNull),
            (IsTrue, IsNotTrue),
            (IsFalse, IsNotFalse),
        ];
        pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|&(it, _)| it == self).map(|(_, other)| other)
    }

    /// Whether Calcite knows that any NULL among the arguments makes it NULL.
    pub fn is_strict(self) -> bool {
        self.is_comparison()
            || matches!(self, Plus | Minus | Times | Divide | Negative | Cast | Nullability | Not | Like)
            || matches!(self, Year | Quarter | Month | Weekofyear | Day | Hour | Minute | Second)
    }

    pub fn is_deterministic(self) -> bool {
        !matches!(self, Rand | Uuid | Reflect | JavaMethod | SurrogateKey)
    }

    /// The most distinct values that Hive allows it (its `@NDV` annotation). `month` does have 31.
    pub fn most_distinct_values(self) -> Option<i64> {
        Some(match self {
            _ if self.compares_two() => 2,
            And | Or | Not | Between => 2,
            IsNull | IsNotNull | IsTrue | IsNotTrue | IsFalse | IsNotFalse | ArrayContains => 2,
            Dayofweek => 7,
            Year => 20,
            Hour => 24,
            Day | Month => 31,
            Weekofyear => 52,
            Minute | Second => 60,
            AddMonths => 250,
            _ => return None,
        })
    }
}
