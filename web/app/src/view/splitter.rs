//! The handle between two panes. It sets `--split` on their container.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

const LEAST: i32 = 15;
const MOST: i32 = 85;
const KEY_STEP: i32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Columns,
    Rows,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub axis: Axis,
    pub label: &'static str,
    /// The first pane's share, in percent.
    pub start: i32,
}

#[component]
pub fn Splitter(&Props { axis, label, start }: &Props) -> Html {
    let (node, share) = (use_node_ref(), use_state_eq(|| start));
    let container = {
        let node = node.clone();
        move || {
            node.cast::<Element>()?
                .parent_element()?
                .dyn_into::<HtmlElement>()
                .ok()
        }
    };
    let styled = container.clone();
    use_effect_with(*share, move |share| {
        styled().map(|container| {
            container
                .style()
                .set_property("--split", &format!("{share}%"))
        });
    });
    let set = {
        let share = share.clone();
        Callback::from(move |percent: i32| share.set(percent.clamp(LEAST, MOST)))
    };
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        let _ = event
            .target_unchecked_into::<Element>()
            .set_pointer_capture(event.pointer_id());
    };
    let onpointermove = set.filter_reform(move |event: PointerEvent| {
        let is_held = event
            .target_unchecked_into::<Element>()
            .has_pointer_capture(event.pointer_id());
        if !is_held {
            return None;
        }
        let area = container()?.get_bounding_client_rect();
        let fraction = match axis {
            Axis::Columns => (f64::from(event.client_x()) - area.left()) / area.width(),
            Axis::Rows => (f64::from(event.client_y()) - area.top()) / area.height(),
        };
        Some((fraction * 100.0).round() as i32)
    });
    let now = *share;
    let onkeydown = set.filter_reform(move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" | "ArrowUp" => Some(now - KEY_STEP),
        "ArrowRight" | "ArrowDown" => Some(now + KEY_STEP),
        _ => None,
    });
    html! {
        <div
            ref={node}
            role="separator"
            tabindex="0"
            aria-label={label}
            aria-orientation={if axis == Axis::Columns { "vertical" } else { "horizontal" }}
            aria-valuenow={now.to_string()}
            aria-valuemin={LEAST.to_string()}
            aria-valuemax={MOST.to_string()}
            {onpointerdown}
            onpointermove={move |event| _ = onpointermove.emit(event)}
            onkeydown={move |event| _ = onkeydown.emit(event)}
        />
    }
}
