//! Turns parsed IDL into Rust for the runtime in `src/thrift/`.
//!
//! A struct or union becomes a struct that implements `Wire`. A call becomes a struct of its arguments that
//! implements `Call`. Thrift features that our IDL does not use are refused.

use pilota_thrift_parser::{Attribute, Field, File, Function, Item, Ty};

type Generated = Result<String, String>;

pub fn generate(file: &File) -> Generated {
    let mut code = String::new();
    for item in &file.items {
        match item {
            Item::Struct(it) => code += &record(&it.name, &it.fields, false)?,
            Item::Union(it) => code += &record(&it.name, &it.fields, true)?,
            // The runtime reads every exception as its message.
            Item::Exception(_) => {}
            Item::Service(service) => {
                for function in &service.functions {
                    code += &call(function)?;
                }
            }
            other => return Err(format!("the generator does not handle {other:?}")),
        }
    }
    Ok(code)
}

fn record(name: &str, fields: &[Field], is_union: bool) -> Generated {
    let (mut members, mut reads, mut writes) = (String::new(), String::new(), String::new());
    for field in fields {
        let (id, member, ty) = (field.id, snake_case(&field.name), rust_type(&field.ty)?);
        let guard = format!("({id}, wire) if wire == <{ty}>::TYPE");
        if is_union || matches!(field.attribute, Attribute::Optional) {
            members += &format!("pub {member}: Option<{ty}>,\n");
            reads += &format!("{guard} => value.{member} = Some(Wire::read(input)?),\n");
            writes += &format!("if let Some(it) = &self.{member} {{ write_field(output, {id}, it)?; }}\n");
        } else {
            members += &format!("pub {member}: {ty},\n");
            reads += &format!("{guard} => value.{member} = Wire::read(input)?,\n");
            writes += &format!("write_field(output, {id}, &self.{member})?;\n");
        }
    }
    let read = if fields.is_empty() {
        "input.skip(TType::Struct).map(|()| Self {})".to_owned()
    } else {
        format!(
            "let mut value = Self::default();
            input.fields(|input, id, wire| {{
                match (id, wire) {{ {reads} _ => input.skip(wire)?, }}
                Ok(())
            }})?;
            Ok(value)"
        )
    };
    Ok(format!(
        "#[derive(Clone, Debug, Default, PartialEq)]
        pub struct {name} {{ {members} }}
        impl Wire for {name} {{
            const TYPE: TType = TType::Struct;
            fn read<P: Input>(input: &mut Decoder<P>) -> Result<Self> {{ {read} }}
            fn write(&self, output: &mut dyn TOutputProtocol) -> Result<()> {{
                output.write_struct_begin(&TStructIdentifier::new(\"\"))?;
                {writes}
                output.write_field_stop()?;
                output.write_struct_end()
            }}
        }}\n"
    ))
}

fn call(function: &Function) -> Generated {
    let method = function.name.as_str();
    let name = upper_camel_case(method);
    let reply = rust_type(&function.result_type)?;
    let throws: Vec<i32> = function.throws.iter().map(|field| field.id).collect();
    Ok(record(&name, &function.arguments, false)?
        + &format!(
            "impl Call for {name} {{
                const METHOD: &'static str = \"{method}\";
                const NOT_FOUND: &'static [i16] = &{throws:?};
                type Reply = {reply};
            }}\n"
        ))
}

fn rust_type(ty: &Ty) -> Generated {
    Ok(match ty {
        Ty::Bool => "bool".into(),
        Ty::I16 => "i16".into(),
        Ty::I32 => "i32".into(),
        Ty::I64 => "i64".into(),
        Ty::Double => "f64".into(),
        Ty::String => "String".into(),
        Ty::Binary => "Binary".into(),
        Ty::List { value, .. } => format!("Vec<{}>", rust_type(value)?),
        Ty::Map { key, value, .. } if matches!((&key.0, &value.0), (Ty::String, Ty::String)) => "TextMap".to_owned(),
        Ty::Map { key, value, .. } => format!("Pairs<{}, {}>", rust_type(key)?, rust_type(value)?),
        Ty::Path(path) => path.segments[0].as_str().into(),
        other => return Err(format!("the generator does not handle the type {other:?}")),
    })
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut after_lower = false;
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && after_lower {
            snake.push('_');
        }
        after_lower = letter.is_ascii_lowercase();
        snake.push(letter.to_ascii_lowercase());
    }
    if snake == "type" { "r#type".into() } else { snake }
}

fn upper_camel_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
