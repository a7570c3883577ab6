//! Draws the object with three-d, on a transparent canvas.

use super::Projector;
use nalgebra::{Matrix4, Vector2};
use std::sync::Arc;
use three_d::core::{ClearState, Context, Program, RenderStates, RenderTarget, VertexBuffer};
use three_d::{Mat4, Viewport};
use vantage::protocol::{ObjectId, Opened};
use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext};

/// Sharper than this costs phones more than it shows.
const MOST_PIXELS_PER_POINT: f64 = 2.0;

pub struct Painter {
    canvas: HtmlCanvasElement,
    webgl: WebGl2RenderingContext,
    context: Context,
    program: Program,
    corners: VertexBuffer<[u32; 3]>,
    /// The object whose corners those are.
    shown: Option<ObjectId>,
}

impl Painter {
    /// `None` where the browser has no WebGL2, or has taken its context away.
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        let webgl: WebGl2RenderingContext = canvas.get_context("webgl2").ok()??.unchecked_into();
        if webgl.is_context_lost() {
            return None;
        }
        #[expect(clippy::arc_with_non_send_sync, reason = "three-d asks for an Arc")]
        let context =
            Context::from_gl_context(Arc::new(three_d::context::Context::from_webgl2_context(webgl.clone()))).ok()?;
        let program = Program::from_source(&context, include_str!("object.vert"), include_str!("object.frag")).ok()?;
        Some(Self { canvas, webgl, corners: VertexBuffer::new(&context), context, program, shown: None })
    }

    /// A context is lost some time before the event that says so.
    pub fn works(&self) -> bool {
        !self.webgl.is_context_lost()
    }

    pub fn draw(&mut self, object: &Opened, projector: &Projector) {
        if self.shown.replace(object.id) != Some(object.id) {
            self.corners.fill(bytemuck::cast_slice(&object.surface.corners));
        }
        let density = leptos::prelude::window().device_pixel_ratio().min(MOST_PIXELS_PER_POINT);
        // The canvas itself has no size while it is hidden.
        let Some(scene) = self.canvas.parent_element() else { return };
        let [width, height] =
            [scene.client_width(), scene.client_height()].map(|side| (f64::from(side) * density) as u32);
        if (width, height) != (self.canvas.width(), self.canvas.height()) {
            self.canvas.set_width(width);
            self.canvas.set_height(height);
        }
        let screen = RenderTarget::screen(&self.context, width, height);
        let drawn = screen
            .clear(ClearState::color_and_depth(0.0, 0.0, 0.0, 0.0, 1.0))
            .write::<std::convert::Infallible>(|| {
                self.program.use_uniform("cameraFromWorld", for_three_d(projector.camera_from_world()));
                self.program.use_uniform(
                    "clipFromCamera",
                    for_three_d(projector.clip_from_camera(Vector2::new(width, height).cast())),
                );
                self.program.use_vertex_attribute("corner", &self.corners);
                self.program.draw_arrays(
                    RenderStates::default(),
                    Viewport::new_at_origo(width, height),
                    self.corners.vertex_count(),
                );
                Ok(())
            });
        let Ok(_) = drawn;
    }
}

fn for_three_d(matrix: Matrix4<f32>) -> Mat4 {
    <[[f32; 4]; 4]>::from(matrix).into()
}
