//! The type that each function gives.

use super::types::{WIDE_DECIMAL, common};
use super::{Expr, Function};
use crate::catalog::DataType::{self, *};

/// None for a function that no statement can call by name.
pub fn result_type(function: Function, args: &[Expr]) -> Option<DataType> {
    use Function::*;
    Some(match function {
        And | Or | Not | Equal | NotEqual | Less | AtMost | Greater | AtLeast | NullSafeEqual | IsNull | IsNotNull
        | IsTrue | IsNotTrue | IsFalse | IsNotFalse | Between | In | Like | Rlike | Likeany | Likeall
        | ArrayContains | InFile => DataType::Boolean,
        Length | CharLength | OctetLength | Ascii | Instr | Locate | FindInSet | Field | Levenshtein | Year
        | Quarter | Month | Day | Hour | Minute | Second | Weekofyear | Dayofweek | Datediff | Size | Hash
        | MurmurHash | CardinalityViolation => DataType::Int,
        Div | UnixTimestamp | ToUnixTimestamp | Crc32 | Factorial | Grouping | SurrogateKey => DataType::BigInt,
        Rand | Exp | Ln | Log | Log2 | Log10 | Power | Sqrt | Cbrt | Sin | Cos | Tan | Asin | Acos | Atan | Degrees
        | Radians | Sign | E | Pi | MonthsBetween | XpathDouble | XpathNumber => DataType::Double,
        Concat | ConcatWs | Substr | SubstringIndex | Trim | Ltrim | Rtrim | Lpad | Rpad | Reverse | Repeat | Space
        | Replace | RegexpReplace | RegexpExtract | Translate | Initcap | Soundex | Chr | Elt | Printf
        | FormatNumber | ParseUrl | GetJsonObject | Base64 | Decode | Hex | Bin | Conv | Md5 | Sha | Sha1 | Sha2
        | MaskHash | Uuid | FromUnixtime | DateFormat | AddMonths | LastDay | NextDay | Trunc | Reflect
        | JavaMethod | XpathString | CurrentUser | CurrentDatabase | LoggedInUser | Version | Quote => DataType::String,
        Unbase64 | Unhex | Encode | Function::Binary | AesEncrypt | AesDecrypt => DataType::Binary,
        ToDate | DateAdd | DateSub | CurrentDate => DataType::Date,
        FromUtcTimestamp | ToUtcTimestamp | CurrentTimestamp => DataType::Timestamp,
        Split | Xpath => DataType::array(DataType::String),
        StrToMap => DataType::map(DataType::String, DataType::String),
        Positive | Negative | Abs | Round | Bround | BitNot | Shiftleft | Shiftright | Nullif | Upper | Lower
        | Mask | MaskFirstN | MaskLastN | MaskShowFirstN | MaskShowLastN | SortArray | ArrayDistinct | ArraySlice => {
            args.first().map_or(DataType::Unknown, |arg| arg.ty().clone())
        }
        Plus
        | Minus
        | Times
        | Divide
        | Mod
        | Pmod
        | BitAnd
        | BitOr
        | BitXor
        | Floor
        | Ceil
        | Coalesce
        | Greatest
        | Least
        | If
        | When
        | Case
        | Index
        | Function::Array
        | Function::Map
        | Function::Struct
        | NamedStruct
        | MapKeys
        | MapValues => derived_type(function, args).unwrap_or(DataType::Unknown),
        Cast
        | Member
        | Function::Unknown
        | Interval
        | Subquery
        | SqCountCheck
        | Placeholder
        | VarianceTerm
        | Nullability
        | NotACall => return None,
    })
}

fn derived_type(function: Function, args: &[Expr]) -> Option<DataType> {
    let ty = |at: usize| args.get(at).map(Expr::ty);
    let common_of =
        |skip: usize, step: usize| args.iter().skip(skip).step_by(step).map(Expr::ty).fold(Void, |a, b| common(&a, b));
    let of_branches = |skip: usize| {
        let results = args.get(skip..).unwrap_or_default().chunks(2).filter_map(<[Expr]>::last);
        results.map(Expr::ty).fold(Void, |a, b| common(&a, b))
    };
    Some(match (function, ty(0)) {
        (
            Function::Plus
            | Function::Minus
            | Function::Times
            | Function::Divide
            | Function::Mod
            | Function::Pmod
            | Function::BitAnd
            | Function::BitOr
            | Function::BitXor,
            Some(left),
        ) => arithmetic(function, left, ty(1)?),
        (Function::Floor | Function::Ceil, Some(Decimal(precision, _))) => Decimal(*precision, 0),
        (Function::Floor | Function::Ceil, Some(Timestamp)) => Timestamp,
        (Function::Floor | Function::Ceil, _) => BigInt,
        (Function::Coalesce | Function::Greatest | Function::Least, _) => common_of(0, 1),
        (Function::If | Function::When, _) => of_branches(0),
        (Function::Case, _) => of_branches(1),
        (Function::Index, Some(Array(item))) => (**item).clone(),
        (Function::Index, Some(Map(entry))) => entry.1.clone(),
        (Function::MapKeys, Some(Map(entry))) => DataType::array(entry.0.clone()),
        (Function::MapValues, Some(Map(entry))) => DataType::array(entry.1.clone()),
        (Function::Array, _) => DataType::array(common_of(0, 1)),
        (Function::Map, _) => DataType::map(common_of(0, 2), common_of(1, 2)),
        (Function::Struct, _) => {
            Struct(args.iter().enumerate().map(|(at, arg)| (format!("col{}", at + 1), arg.ty().clone())).collect())
        }
        (Function::NamedStruct, _) => {
            let field =
                |pair: &[Expr]| Some((pair[0].constant()?.as_text()?.to_lowercase(), pair.get(1)?.ty().clone()));
            Struct(args.chunks(2).map(field).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

fn arithmetic(operator: Function, left: &DataType, right: &DataType) -> DataType {
    let as_number = |ty: &DataType| if ty.is_text() { Double } else { ty.clone() };
    match (left, right) {
        (Date, YearMonthInterval) | (YearMonthInterval, Date) => Date,
        _ if left.is_time() && right.is_time() => DayTimeInterval,
        _ if left.is_time() || right.is_time() => Timestamp,
        (YearMonthInterval | DayTimeInterval, _) if left == right => left.clone(),
        (_, YearMonthInterval | DayTimeInterval) => Timestamp,
        _ => match common(&as_number(left), &as_number(right)) {
            Decimal(..) => WIDE_DECIMAL,
            Unknown => Unknown,
            _ if operator == Function::Divide => Double,
            other => other,
        },
    }
}
