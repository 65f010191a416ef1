//! A filter in the words of `GetPartitions`. It only spares pages: the whole filter is applied to what comes back.

use crate::catalog::{Column, DataType, Literal, Predicate, Test};

const LONGEST: usize = 2048;

/// None if no partition could be ruled out.
pub fn of(filter: &Predicate, keys: &[Column]) -> Option<String> {
    term(filter, keys).filter(|text| text.len() <= LONGEST)
}

/// None stands for true.
fn term(filter: &Predicate, keys: &[Column]) -> Option<String> {
    let joined = |terms: Vec<String>, operator: &str| match &terms[..] {
        [] => None,
        [only] => Some(only.clone()),
        _ => Some(format!("({})", terms.join(operator))),
    };
    match filter {
        Predicate::All(terms) => joined(terms.iter().filter_map(|it| term(it, keys)).collect(), " AND "),
        Predicate::Any(terms) => joined(terms.iter().map(|it| term(it, keys)).collect::<Option<_>>()?, " OR "),
        Predicate::Test(name, test) => {
            let is_plain = |key: &&Column| key.name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let key = keys.iter().filter(is_plain).find(|key| *key.name == **name)?;
            Some(match test.map(|value| literal(value, &key.ty))? {
                Test::Less(value) => format!("{name} < {value}"),
                Test::AtMost(value) => format!("{name} <= {value}"),
                Test::Greater(value) => format!("{name} > {value}"),
                Test::AtLeast(value) => format!("{name} >= {value}"),
                Test::In(values) if values.len() == 1 => format!("{name} = {}", values[0]),
                Test::In(values) => format!("{name} IN ({})", values.join(", ")),
                _ => return None,
            })
        }
    }
}

/// AWS does not say how to escape a character, so text that might need it is not sent.
fn literal(value: &Literal, ty: &DataType) -> Option<String> {
    let is_plain = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || " _-:./=+".contains(c));
    match (value, ty) {
        (Literal::Text(text), DataType::String) if is_plain(text) && !text.is_empty() => Some(format!("'{text}'")),
        (Literal::Whole(number), _) if ty.is_integer() => Some(number.to_string()),
        (Literal::Date(date), DataType::Date) => Some(format!("'{date}'")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_be_said_safely_rules_nothing_out() {
        let keys =
            [("dt", "string"), ("hr", "int"), ("a b", "int")].map(|(name, ty)| Column::new(name, ty.into(), None));
        let equals = |name: &str, value| Predicate::Test(name.into(), Test::In(vec![value]));
        let (hour, quoted) = (equals("hr", Literal::Whole(7)), equals("dt", Literal::Text("x' OR '1'='1".into())));
        assert_eq!(of(&Predicate::All(vec![hour.clone(), quoted.clone()]), &keys).as_deref(), Some("hr = 7"));
        let many = Predicate::Test("hr".into(), Test::In((0..1000).map(Literal::Whole).collect()));
        for filter in [
            Predicate::Any(vec![hour, quoted]),
            equals("a b", Literal::Whole(1)),
            equals("dt", Literal::Whole(1)),
            many,
        ] {
            assert_eq!(of(&filter, &keys), None, "{filter:?}");
        }
    }
}
