//! Characters, strings and symbols.

use std::cmp::Ordering;

use objlens_core::{Kind, NativeFn, Units, Value, Vm};

use super::{OrFail, Outcome, count, natural, offset};
use crate::system::{Known, system};
use crate::{model, text};

pub fn named(name: &str) -> Option<NativeFn> {
    Some(match name {
        "character" => primitive!(|_, args| Ok(Value::char(u32::try_from(natural(args[0])?).ok().or_fail()?))),
        "characterCode" => primitive!(|_, args| Ok(Value::int(args.this().as_char().or_fail()?.into()))),
        "isLetter" => primitive!(|_, args| Ok(Value::bool(character(args.this()).is_ok_and(char::is_alphabetic)))),
        "isUppercase" => primitive!(|_, args| Ok(Value::bool(character(args.this()).is_ok_and(char::is_uppercase)))),
        "isLowercase" => primitive!(|_, args| Ok(Value::bool(character(args.this()).is_ok_and(char::is_lowercase)))),
        "uppercase" => {
            primitive!(|_, args| Ok(Value::char(recased(character(args.this())?, char::to_uppercase).into())))
        }
        "lowercase" => {
            primitive!(|_, args| Ok(Value::char(recased(character(args.this())?, char::to_lowercase).into())))
        }
        "characterAt" => primitive!(|vm, args| {
            let index = offset(args[0])?;
            let found = match args.this().as_symbol() {
                Some(symbol) => vm.name(symbol).chars().nth(index),
                None => args
                    .this()
                    .is(Kind::Str)
                    .then(|| vm.units(args.this()).at(index))
                    .flatten()
                    .map(|unit| text::character(vm, unit)),
            };
            Ok(Value::char(found.or_fail()?.into()))
        }),
        "characterAtPut" => primitive!(|vm, args| {
            let (string, index, unit) = (args.this(), offset(args[0])?, text::unit(vm, character(args[1])?));
            (string.is(Kind::Str) && index < vm.units(string).len()).or_fail()?;
            vm.units_mut(string).set(index, unit);
            if unit > 255 {
                widen(vm, string);
            }
            Ok(args[1])
        }),
        "concatenate" => primitive!(|vm, args| {
            (args.this().as_symbol().is_some() || vm.shape_of(args.this()) == vm.builtin_shapes().string).or_fail()?;
            let (left, right) = text::units(vm, args.this()).zip(text::units(vm, args[0])).or_fail()?;
            vm.reserve(left.len() + right.len())?;
            let mut joined = Units::Bytes(Vec::with_capacity(left.len() + right.len()));
            joined.append(&left);
            joined.append(&right);
            Ok(text::from_units(vm, joined))
        }),
        "stringEqual" => primitive!(|vm, args| Ok(Value::bool(equal(vm, args.this(), args[0])))),
        "stringHash" => primitive!(|vm, args| Ok(Value::int(text::hash(vm, args.this()).or_fail()?.into()))),
        "collate" => primitive!(|vm, args| {
            let (left, right) = text::units(vm, args.this()).zip(text::units(vm, args[0])).or_fail()?;
            Ok(Value::int(collate(&left, &right, args[1] == Value::TRUE) as i64 + 2))
        }),
        "findString" => primitive!(|vm, args| {
            let (whole, part) = text::units(vm, args.this()).zip(text::units(vm, args[0])).or_fail()?;
            count(whole.find(&part, offset(args[1])?).filter(|_| !part.is_empty()).map_or(0, |index| index + 1))
        }),
        "findCharacter" => primitive!(|vm, args| {
            let (units, wanted) = (text::units(vm, args.this()).or_fail()?, character(args[0])?);
            let is_wanted = |&index: &usize| units.at(index).is_some_and(|unit| text::character(vm, unit) == wanted);
            count((offset(args[1])?..units.len()).find(is_wanted).map_or(0, |index| index + 1))
        }),
        "hasStringAt" => primitive!(|vm, args| {
            let (whole, part) = text::units(vm, args.this()).zip(text::units(vm, args[0])).or_fail()?;
            Ok(Value::bool(whole.matches_at(&part, offset(args[1])?)))
        }),
        "split" => primitive!(|vm, args| {
            let (whole, delimiters) = text::of(vm, args.this()).zip(text::of(vm, args[0])).or_fail()?;
            let tokens = whole.split(|c| delimiters.contains(c)).filter(|token| !token.is_empty());
            let tokens: Vec<Value> = tokens.map(|token| text::string(vm, token)).collect();
            Ok(model::array(vm, &tokens))
        }),
        "stringUppercase" => primitive!(|vm, args| recased_string(vm, args.this(), char::to_uppercase)),
        "stringLowercase" => primitive!(|vm, args| recased_string(vm, args.this(), char::to_lowercase)),
        "intern" => primitive!(|vm, args| Ok(Value::symbol(vm.intern(&text::of(vm, args.this()).or_fail()?)))),
        _ => return None,
    })
}

fn character(value: Value) -> Outcome<char> {
    value.as_char().and_then(char::from_u32).or_fail()
}

/// A character whose other case is more than one character stays as it is.
fn recased<I: ExactSizeIterator<Item = char>>(original: char, convert: fn(char) -> I) -> char {
    Some(convert(original)).filter(|converted| converted.len() == 1).and_then(|mut it| it.next()).unwrap_or(original)
}

fn recased_string<I: ExactSizeIterator<Item = char>>(vm: &mut Vm, string: Value, convert: fn(char) -> I) -> Outcome {
    let converted: String = text::of(vm, string).or_fail()?.chars().map(|each| recased(each, convert)).collect();
    Ok(text::string(vm, &converted))
}

#[inline]
pub fn equal(vm: &Vm, one: Value, other: Value) -> bool {
    one == other
        || (one.is_cell() || other.is_cell())
            && text::units(vm, one).zip(text::units(vm, other)).is_some_and(|(a, b)| a == b)
}

/// Overwrites part of a string, which has room for it.
pub fn store(vm: &mut Vm, string: Value, start: usize, part: &Units) {
    match (vm.units_mut(string), part) {
        (Units::Bytes(bytes), Units::Bytes(part)) => bytes[start..start + part.len()].copy_from_slice(part),
        (units, _) => {
            (start..).zip(part.iter()).for_each(|(index, unit)| units.set(index, unit));
            widen(vm, string);
        }
    }
}

/// Squeak has a `ByteString` become a `WideString` when it is given a wide character.
fn widen(vm: &mut Vm, string: Value) {
    if vm.shape_of(string) == vm.builtin_shapes().string {
        vm.set_shape(string, system(vm).shape(Known::WideString));
    }
}

fn collate(left: &Units, right: &Units, case_sensitive: bool) -> Ordering {
    let rank = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if !case_sensitive => (0, byte.to_ascii_uppercase().into()),
        Ok(b' ' | b'0'..=b'9') => (0, unit),
        Ok(byte) if byte.is_ascii_alphabetic() => (1, u16::from(byte.to_ascii_uppercase()) << 8 | unit),
        _ => (2, unit),
    };
    let difference = left
        .iter()
        .zip(right.iter())
        .filter(|(a, b)| a != b)
        .map(|(a, b)| rank(a).cmp(&rank(b)))
        .find(|order| order.is_ne());
    difference.unwrap_or(left.len().cmp(&right.len()))
}
