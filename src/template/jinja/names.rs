//! The names that Airflow and dbt give a template, and a stand-in for every other.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use minijinja::value::{DynObject, Enumerator, Object, ObjectRepr, Rest};
use minijinja::{Environment, Error, ErrorKind, State, Value};

use super::fence;
use super::moment::{self, Moment};
use crate::template::Given;

/// Functions of our own, for the expressions that we replace.
pub const UNKNOWN: &str = "hivetune_unknown";
pub const EACH: &str = "hivetune_each";
/// `--var` takes a name with or without one of these before it.
const HOLDERS: [&str; 5] = ["params.", "var.value.", "var.json.", "dag_run.conf.", "env."];

const DEEPEST_ITEM: u8 = 4;

type Vars = Arc<BTreeMap<String, String>>;

/// Adds our functions and filters, and gives the template's context. `filters` are those that the template uses.
pub fn provide<'a>(environment: &mut Environment, given: &Given, filters: impl Iterator<Item = &'a str>) -> Value {
    let vars: Vars = Arc::new(given.vars.iter().cloned().collect());
    let model = Path::new(given.name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let own = vars.clone();
    environment.add_function(UNKNOWN, move |name: &str| Unknown::or_given(name, &own));
    environment.add_function(EACH, |item: Value, targets: usize| match targets {
        1 => Value::from(vec![item]),
        _ => Value::from(vec![Value::from(vec![item; targets])]),
    });
    environment.set_unknown_method_callback(method_of_python);
    let builtin = Environment::new();
    for name in filters.collect::<BTreeSet<_>>() {
        let (probe, own) = (format!("'' | {name}"), name.to_owned());
        let error = builtin.compile_expression(&probe).and_then(|it| it.eval(())).err();
        if matches!(name, "default" | "d") {
            environment.add_filter(own, or_default);
        } else if error.is_some_and(|it| it.kind() == ErrorKind::UnknownFilter) {
            environment
                .add_filter(own.clone(), move |value: Value, rest: Rest<Value>| other_filter(&own, value, &rest));
        }
    }
    let globals = environment.globals().map(|(name, _)| name.to_owned()).collect();
    Value::from_object(Context { vars, model, globals })
}

/// Whether `--var` has given a value to one of the names in a condition.
pub fn are_given(names: &BTreeSet<&str>, given: &Given) -> bool {
    given.vars.iter().any(|(name, _)| name.rsplit('.').next().is_some_and(|it| names.contains(it)))
}

#[derive(Debug)]
struct Context {
    vars: Vars,
    model: String,
    globals: BTreeSet<String>,
}

impl Object for Context {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let name = key.as_str().filter(|it| !self.globals.contains(*it))?;
        let of_airflow = || Moment::named(name, &|name| self.vars.get(name).cloned());
        Some(of_airflow().unwrap_or_else(|| match name {
            "this" if !self.vars.contains_key(name) => Value::from(&self.model),
            _ => Unknown::or_given(name, &self.vars),
        }))
    }
}

/// A value that nobody gave. Its attributes, items and results are such values too.
#[derive(Debug)]
pub struct Unknown {
    path: String,
    vars: Vars,
    /// How many loops lead to it. Some filters walk into the items of items, and that must end.
    depth: u8,
}

impl Unknown {
    fn or_given(path: &str, vars: &Vars) -> Value {
        let short = HOLDERS.iter().find_map(|holder| path.strip_prefix(holder));
        match vars.get(path).or_else(|| vars.get(short?)).map(String::as_str) {
            Some("true" | "True") => Value::from(true),
            Some("false" | "False") => Value::from(false),
            Some(text) => text.parse::<i64>().ok().filter(|it| it.to_string() == text).map_or(text.into(), Value::from),
            None => Value::from_object(Self { path: path.chars().take(200).collect(), vars: vars.clone(), depth: 0 }),
        }
    }

    fn child(&self, name: &str) -> Value {
        Self::or_given(&format!("{}.{name}", self.path), &self.vars)
    }

    /// The result of calling the function at `path`.
    fn result(&self, path: &str, args: &[Value]) -> Value {
        let positional: Vec<&Value> = args.iter().filter(|it| !it.is_kwargs()).collect();
        let default = args.iter().find(|it| it.is_kwargs()).and_then(|it| it.get_attr("default").ok());
        let default = positional.get(1).copied().or(default.as_ref().filter(|it| !it.is_undefined()));
        let or_fallback = |value| or_default(value, Rest(default.into_iter().cloned().collect()));
        let (holder, function) = path.rsplit_once('.').unwrap_or(("", path));
        match (holder, function, &positional[..]) {
            ("", "ref", [.., model]) => (*model).clone(),
            ("", "source", [schema, table]) => Value::from(format!("{schema}.{table}")),
            ("", "config" | "log" | "print", _) => Value::from(""),
            ("", "var" | "env_var", [name, ..]) => or_fallback(Self::or_given(&name.to_string(), &self.vars)),
            (_, "get", [name, ..]) => or_fallback(self.child(&name.to_string())),
            (_, "items", []) => Value::from(vec![Value::from(vec![self.child("key"), self.child("value")])]),
            (_, "lower" | "upper" | "strip" | "replace", _) if !holder.is_empty() => Self::or_given(holder, &self.vars),
            _ => moment::macro_result(function, args)
                .or_else(|| Moment::unknown(holder, 0).method(function, args).filter(|_| !holder.is_empty()))
                .unwrap_or_else(|| Self::or_given(&self.name_of_call(path, args), &self.vars)),
        }
    }

    /// Calls with other arguments give other values. A string may be a secret, so only numbers and keys tell them apart.
    fn name_of_call(&self, path: &str, args: &[Value]) -> String {
        let named = args.iter().filter(|it| it.is_kwargs()).flat_map(|all| {
            let names = all.try_iter().into_iter().flatten();
            names
                .filter_map(|name| all.get_item(&name).ok().filter(|it| it.is_number() || name.as_str() == Some("key")))
        });
        let telling = args.iter().filter(|it| it.is_number()).cloned().chain(named);
        telling.filter(|_| !self.vars.contains_key(path)).fold(path.to_owned(), |name, it| format!("{name}.{it}"))
    }
}

impl Object for Unknown {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        Some(self.child(&key.to_string()))
    }

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Iterable
    }

    /// A loop over it runs once.
    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let item =
            || Value::from_object(Self { path: self.path.clone(), vars: self.vars.clone(), depth: self.depth + 1 });
        Enumerator::Values((self.depth < DEEPEST_ITEM).then(item).into_iter().collect())
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        Some(self.path.cmp(&other.downcast_ref::<Self>()?.path))
    }

    fn call(self: &Arc<Self>, _: &mut State, args: &[Value]) -> Result<Value, Error> {
        Ok(self.result(&self.path, args))
    }

    fn call_method(self: &Arc<Self>, _: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        Ok(self.result(&format!("{}.{method}", self.path), args))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&fence::write(&self.path, None))
    }
}

/// A value that nobody gave is most likely the default.
fn or_default(value: Value, rest: Rest<Value>) -> Value {
    let is_missing = value.is_undefined() || value.downcast_object_ref::<Unknown>().is_some();
    rest.first().filter(|it| is_missing && !it.is_none()).cloned().unwrap_or(value)
}

/// Airflow's filters for dates, dbt's for types, and those of the user's own.
fn other_filter(name: &str, value: Value, rest: &[Value]) -> Value {
    let args = [std::slice::from_ref(&value), rest].concat();
    match moment::macro_result(name, &args) {
        Some(date) => date,
        None if name.starts_with("as_") || value.downcast_object_ref::<Unknown>().is_some() => value,
        None => Value::from(fence::write(name, None)),
    }
}

/// The methods of Python's strings and dictionaries that templates use most.
fn method_of_python(state: &mut State, value: &Value, method: &str, args: &[Value]) -> Result<Value, Error> {
    let mut filter = |name: &str| state.apply_filter(name, &[std::slice::from_ref(value), args].concat());
    match (method, args) {
        ("lower" | "upper" | "replace" | "split" | "items", _) => filter(method),
        ("strip", _) => filter("trim"),
        ("keys", []) => filter("list"),
        ("get", [key, rest @ ..]) => Ok(or_default(value.get_item(key)?, Rest(rest.to_vec()))),
        ("join", [items]) => state.apply_filter("join", &[items.clone(), value.clone()]),
        _ => Err(ErrorKind::UnknownMethod.into()),
    }
}
