//! A modal dialog. The browser keeps the focus inside it, and closes it on Escape.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::Link;
use crate::model::Message;

pub fn dialog(link: &Link, title: &'static str, body: Html) -> Html {
    html! { <Modal {title} on_close={link.callback(|_| Message::Dialog(None))}>{ body }</Modal> }
}

#[derive(PartialEq, Properties)]
struct Props {
    title: &'static str,
    on_close: Callback<Event>,
    children: Html,
}

#[component]
fn Modal(props: &Props) -> Html {
    let node = use_node_ref();
    let (opened, closed) = (node.clone(), node.clone());
    use_effect_with((), move |()| {
        opened
            .cast::<HtmlDialogElement>()
            .map(|dialog| dialog.show_modal());
    });
    let close = move |_| {
        closed
            .cast::<HtmlDialogElement>()
            .iter()
            .for_each(HtmlDialogElement::close)
    };
    html! {
        <dialog ref={node} aria-label={props.title} onclose={&props.on_close}>
            <div class="bar">
                <h2>{ props.title }</h2>
                <button onclick={close}>{ "Close" }</button>
            </div>
            <div class="body">{ props.children.clone() }</div>
        </dialog>
    }
}
