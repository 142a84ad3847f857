//! Shared and private state.

use proc_macro2::{Ident, Literal as Token, TokenStream};
use quote::quote;

use super::bindings::hook_trait;
use super::data::Data;
use super::docs::{self, code};
use super::scope::Scope;
use super::stored;
use crate::model::{
    Container, ExecutorId, Handler, HookKind, Literal, Member, Merge, Primitive, StateKey, Type,
};
use crate::names::Case;

fn key_name(key: &StateKey) -> Ident {
    Case::Camel.ident(&key.name.value)
}

pub(super) fn field_name(key: &StateKey) -> Ident {
    Case::Snake.ident(&key.name.value)
}

pub(super) fn keys_module(top: &Scope<'_>) -> Option<TokenStream> {
    // `state` lies as deep as `graph`.
    let vis = top.wiring().vis();
    let keys = top.graph.state.iter().map(|key| {
        let summary =
            format!("The key {}, of type `{}`.", code(&key.name.value), top.types.show(&key.ty));
        let (docs, name) = (docs::described(key.description.as_deref(), &summary), key_name(key));
        quote!(#docs #vis struct #name;)
    });
    (!top.graph.state.is_empty()).then(|| {
        quote! {
            /// The keys of the shared state, for a context's `read` and `write`.
            pub mod state { #(#keys)* }
        }
    })
}

/// `State`, `Write`, and each key's way into them.
pub(super) fn shared(scope: &Scope<'_>) -> Option<TokenStream> {
    let keys = Some(&scope.graph.state).filter(|keys| !keys.is_empty())?;
    let members: Vec<_> =
        keys.iter().map(|key| Member { name: key.name.clone(), ty: key.ty.clone() }).collect();
    // Its starting value is the file's `initial`, which a `Default` would contradict.
    let traits = crate::model::Traits {
        has_default: false,
        ..scope.types.traits_of_all(keys.iter().map(|key| &key.ty))
    };
    let docs = docs::comment("The shared state of a run.");
    let state = Data::of_members(scope, docs, quote::format_ident!("State"), false, &members)
        .with_all_traits(scope, &members, traits);
    let writes = keys.iter().map(|key| (key_name(key), String::new(), scope.ty(&key.ty)));
    let write = Data::variants("Write", "", writes).definition(scope, quote!(#[doc(hidden)]));
    let impls = keys.iter().map(|key| {
        let (name, field, ty) = (key_name(key), field_name(key), scope.ty(&key.ty));
        quote! {
            impl rt::Key for super::state::#name {
                type Graph = Graph;
                type Value = #ty;
                fn get(state: &State) -> &Self::Value { &state.#field }
                fn write(value: Self::Value) -> Write { Write::#name(value) }
            }
        }
    });
    let tags = keys.iter().map(|key| (key_name(key), key.name.value.clone()));
    let tagged = stored::tagged(scope, quote!(Write), tags);
    Some(quote!(#state #write #tagged #(#impls)*))
}

/// What `Storable` needs to know of the shared state.
pub(super) fn visitor(scope: &Scope<'_>) -> Option<TokenStream> {
    let visits = Some(&scope.graph.state).filter(|keys| !keys.is_empty())?.iter().map(|key| {
        let (name, field) = (&key.name.value, field_name(key));
        let form = match (key.merge, &key.ty) {
            (Some(Merge::Append), Type::Container(Container::Vec, _)) => quote!(Appended),
            _ => quote!(Data),
        };
        quote!(visit(#name, &mut rt::#form(&mut state.#field));)
    });
    let may_fail = |key: &StateKey| matches!(key.merge, Some(Merge::Sum | Merge::Hook(_)));
    let fallible = scope.graph.state.iter().any(may_fail).then(|| {
        quote!(
            const HAS_FALLIBLE_MERGE: bool = true;
        )
    });
    Some(quote! {
        #fallible
        #[inline] fn visit_state(state: &mut State, visit: &mut rt::Visit<'_>) { #(#visits)* }
    })
}

pub(super) fn initial(scope: &Scope<'_>) -> TokenStream {
    let fields = scope.graph.state.iter().map(|key| {
        let (field, value) = (field_name(key), literal(scope, &key.initial));
        quote!(#field: #value)
    });
    if scope.graph.state.is_empty() { quote!() } else { quote!(State { #(#fields),* }) }
}

/// The impl of `Bind`, which adds the merges to what dispatch needs of the application.
pub(super) fn bind_impl(scope: &Scope<'_>) -> TokenStream {
    let hooks = scope.graph.hooks.iter().enumerate();
    let merges = hooks
        .filter(|(_, hook)| hook.kind == HookKind::Merge)
        .map(|(position, _)| hook_trait(scope, position));
    let write = write_method(scope);
    let spawns = scope.graph.executors.iter().any(|executor| executor.is_spawned);
    let bounds = spawns.then(|| quote!(: Send + Sync + 'static));
    let spawner = spawns.then(|| {
        quote!(
            const SPAWNER: Option<rt::Spawner<Self>> = Some(rt::Spawner::of::<A>());
        )
    });
    quote! {
        impl<A #bounds> rt::Bind<A> for Graph where Self: rt::Dispatch<Self, A>, #(A: #merges,)* { #spawner #write }
    }
}

fn write_method(scope: &Scope<'_>) -> Option<TokenStream> {
    let keys = Some(&scope.graph.state).filter(|keys| !keys.is_empty())?;
    let arms = keys.iter().map(|key| {
        let (name, field, text) = (key_name(key), field_name(key), &key.name.value);
        let action = match key.merge {
            None => quote!(to.claim(#text)?.#field = value),
            Some(Merge::Last) => quote!(to.state.#field = value),
            Some(Merge::Sum) => quote!(rt::merge::sum(#text, &mut to.state.#field, value)?),
            Some(Merge::Min) => quote!(rt::merge::min(&mut to.state.#field, value)),
            Some(Merge::Max) => quote!(rt::merge::max(&mut to.state.#field, value)),
            Some(Merge::Append) if key.ty == Type::Primitive(Primitive::String) => {
                quote!(to.state.#field.push_str(&value))
            }
            Some(Merge::Append) => quote!(to.state.#field.extend(value)),
            Some(Merge::Hook(position)) => {
                let hook = scope.hook(position);
                quote!(rt::Merge::<#hook>::merge(app, &mut to.state.#field, value))
            }
        };
        quote!(Write::#name(value) => #action,)
    });
    let app = if keys.iter().any(|key| matches!(key.merge, Some(Merge::Hook(_)))) {
        quote!(app)
    } else {
        quote!(_)
    };
    Some(quote! {
        fn write(#app: &A, write: Write, to: rt::Writer<'_, Self>) -> Result<(), rt::Cause> {
            match write { #(#arms)* }
            Ok(())
        }
    })
}

/// `Private`, if any executor has private state.
pub(super) fn private(scope: &Scope<'_>) -> Option<TokenStream> {
    let executors = scope.graph.executors.iter().zip(&*scope.variants);
    let (variants, tags): (Vec<_>, Vec<_>) = executors
        .filter_map(|(executor, name)| {
            let ty = scope.ty(executor.handler()?.state.as_ref()?);
            Some(((name.clone(), String::new(), ty), (name.clone(), executor.name.value.clone())))
        })
        .unzip();
    (!variants.is_empty()).then(|| {
        let private =
            Data::variants("Private", "", variants).definition(scope, quote!(#[doc(hidden)]));
        let tagged = stored::tagged(scope, quote!(Private), tags);
        quote!(#private #tagged)
    })
}

/// The impls that let one handler reach its own state and the keys that it lists.
pub(super) fn access(scope: &Scope<'_>, id: ExecutorId, handler: &Handler) -> TokenStream {
    let (item, variant) = (scope.executor(id), &scope.variants[id]);
    let private = handler.state.as_ref().map(|ty| {
        let ty = scope.ty(ty);
        quote! {
            impl rt::Stateful for #item {
                type State = #ty;
                fn state(slot: &mut Option<Private>) -> &mut Self::State {
                    slot.get_or_insert_with(|| Private::#variant(Default::default()));
                    let Some(Private::#variant(state)) = slot else {
                        ::std::unreachable!("an executor is lent only its own state")
                    };
                    state
                }
            }
        }
    });
    let names = |keys: &[usize]| {
        keys.iter().map(|&key| key_name(&scope.graph.state[key])).collect::<Vec<_>>()
    };
    let (reads, writes) = (names(&handler.reads), names(&handler.writes));
    quote! {
        #private
        #(impl rt::Reads<super::state::#reads> for #item {})*
        #(impl rt::Writes<super::state::#writes> for #item {})*
    }
}

pub(super) fn literal(scope: &Scope<'_>, value: &Literal) -> TokenStream {
    let all =
        |values: &[Literal]| values.iter().map(|value| literal(scope, value)).collect::<Vec<_>>();
    let sign = |is_negative: bool| is_negative.then(|| quote!(-));
    match value {
        Literal::Default => quote!(Default::default()),
        Literal::Bool(value) => quote!(#value),
        Literal::Char(value) => quote!(#value),
        Literal::Text(text) => quote!(String::from(#text)),
        Literal::Integer { is_negative, magnitude } => {
            let (sign, magnitude) = (sign(*is_negative), Token::u128_unsuffixed(*magnitude));
            quote!(#sign #magnitude)
        }
        Literal::Float { value, ty } => {
            let token = |magnitude: f64| match *ty {
                "f32" => Token::f32_unsuffixed(magnitude as f32),
                _ => Token::f64_unsuffixed(magnitude),
            };
            let (sign, ty) = (sign(value.is_sign_negative()), quote::format_ident!("{ty}"));
            let magnitude = value.is_finite().then(|| token(value.abs()));
            magnitude
                .map_or_else(|| quote!(#sign #ty::INFINITY), |magnitude| quote!(#sign #magnitude))
        }
        Literal::Items(container, items) => {
            match (container, scope.container(*container), all(items)) {
                (Container::Option, _, item) => quote!(Some(#(#item)*)),
                (Container::Box, path, item) => quote!(#path::new(#(#item)*)),
                (_, path, items) => quote!(#path::from([#(#items),*])),
            }
        }
        Literal::Tuple(members) => {
            let members = all(members);
            quote!((#(#members,)*))
        }
        Literal::Struct(id, values) => {
            let fields = scope.types[*id]
                .shape
                .members()
                .iter()
                .map(|field| Case::Snake.ident(&field.name.value));
            let (path, values) = (scope.declared(*id), all(values));
            quote!(#path { #(#fields: #values),* })
        }
        Literal::Variant(id, position, payload) => {
            let (path, payload) = (
                scope.variant(&Type::Declared(*id), *position),
                payload.iter().map(|value| literal(scope, value)),
            );
            quote!(#path #((#payload))*)
        }
    }
}
