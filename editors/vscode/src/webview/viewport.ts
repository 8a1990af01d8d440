// Pan and zoom of the drawing.
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Box, Drawing } from "./draw";

const LARGEST_FIT = 1.25;
const SMALLEST_READABLE = 0.7;

export class Viewport {
  /** Whether the user has panned or zoomed since the drawing was last framed. */
  moved = false;
  private readonly behaviour = zoom<SVGSVGElement, unknown>().scaleExtent([0.05, 4]).clickDistance(4);

  constructor(
    private readonly canvas: SVGSVGElement,
    scene: Element,
  ) {
    this.behaviour.on("zoom", (event: D3ZoomEvent<SVGSVGElement, unknown>) => {
      scene.setAttribute("transform", event.transform.toString());
      if (event.sourceEvent) this.moved = true;
    });
    select(canvas).call(this.behaviour).on("dblclick.zoom", null);
  }

  /** Shows the whole drawing, or, if that would be unreadable, the part around `focus`. */
  frame(drawing: Drawing, focus?: Box): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const fitting = Math.min(width / drawing.width, height / drawing.height, LARGEST_FIT);
    const scale = focus ? Math.max(fitting, SMALLEST_READABLE) : fitting;
    const offset = (room: number, extent: number, centre = 0): number =>
      extent * scale <= room + 1
        ? (room - extent * scale) / 2
        : Math.min(0, Math.max(room - extent * scale, room / 2 - centre * scale));
    const transform = zoomIdentity.translate(
      offset(width, drawing.width, focus?.x),
      offset(height, drawing.height, focus?.y),
    );
    this.behaviour.transform(select(this.canvas), transform.scale(scale));
    this.moved = false;
  }

  /** Pans only if `box` is out of sight. */
  reveal(box: Box): void {
    const transform = zoomTransform(this.canvas);
    const [left, top] = transform.apply([box.x - box.width / 2, box.y - box.height / 2]);
    const [right, bottom] = transform.apply([box.x + box.width / 2, box.y + box.height / 2]);
    if (left < 0 || top < 0 || right > this.canvas.clientWidth || bottom > this.canvas.clientHeight) {
      this.behaviour.translateTo(select(this.canvas), box.x, box.y);
    }
  }
}
