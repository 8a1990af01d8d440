// Pan and zoom of the drawing.
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Box } from "./layout";

const LARGEST_FIT = 1.25;
const SMALLEST_READABLE = 0.7;
const LARGEST = 4;

interface Size {
  width: number;
  height: number;
}

export class Viewport {
  /** How the drawing is kept in view: around the current node, as a whole, or as the user has left it. */
  mode: "follow" | "fit" | "free" = "follow";
  private readonly behaviour = zoom<SVGSVGElement, unknown>().clickDistance(4);

  constructor(
    private readonly canvas: SVGSVGElement,
    scene: Element,
  ) {
    this.behaviour.on("zoom", (event: D3ZoomEvent<SVGSVGElement, unknown>) => {
      scene.setAttribute("transform", event.transform.toString());
      if (event.sourceEvent) this.mode = "free";
    });
    select(canvas).call(this.behaviour).on("dblclick.zoom", null);
  }

  /** Shows the whole drawing. When it follows and that would be unreadable, it shows the part around `focus`. */
  frame(drawing: Size, focus?: Box): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const fitting = Math.min(width / drawing.width, height / drawing.height, LARGEST_FIT);
    if (!(fitting > 0)) return;
    this.behaviour.scaleExtent([Math.min(fitting, SMALLEST_READABLE) / 2, LARGEST]);
    if (this.mode === "free") return;
    const scale = this.mode === "fit" ? fitting : Math.max(fitting, SMALLEST_READABLE);
    const offset = (room: number, extent: number, start = 0, size = 0): number =>
      extent * scale <= room + 1
        ? (room - extent * scale) / 2
        : Math.min(0, Math.max(room - extent * scale, Math.max(0, (room - size * scale) / 2) - start * scale));
    const transform = zoomIdentity.translate(
      offset(width, drawing.width, focus?.x, focus?.width),
      offset(height, drawing.height, focus?.y, focus?.height),
    );
    this.behaviour.transform(select(this.canvas), transform.scale(scale));
  }

  /** Pans only if `box` is out of sight. */
  reveal(box: Box): void {
    const transform = zoomTransform(this.canvas);
    const [left, top] = transform.apply([box.x, box.y]);
    const [right, bottom] = transform.apply([box.x + box.width, box.y + box.height]);
    if (left < 0 || top < 0 || right > this.canvas.clientWidth || bottom > this.canvas.clientHeight) {
      this.behaviour.translateTo(select(this.canvas), box.x + box.width / 2, box.y + box.height / 2);
    }
  }

  /** Pans so that what was at `before` in the last drawing stays in its place on the screen. */
  hold(before: Box, after: Box): void {
    this.behaviour.translateBy(select(this.canvas), before.x - after.x, before.y - after.y);
  }

  zoomBy(factor: number): void {
    this.mode = "free";
    this.behaviour.scaleBy(select(this.canvas), factor);
  }
}
