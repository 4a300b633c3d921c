/** Playing by touch or mouse. */

/** @import { Layout } from "./layout.js" */

/**
 * @param {Layout} layout
 * @param {{roll: () => void, keep: (face: number | null, slot: HTMLElement) => void}} moves
 *   A null face asks for the joker.
 */
export function listenForTaps(layout, { roll, keep }) {
  const { element, tray } = layout;
  let pressedAt = 0;

  /** A tap that began while the dice were in the air only brought them down. */
  const wasMeant = () => {
    const meant = pressedAt === 0 || pressedAt > layout.landedAt;
    pressedAt = 0;
    return meant;
  };

  // The focus moves by itself, and to someone who taps, a ring on one die would look like advice.
  element.addEventListener("pointerdown", ({ timeStamp }) => {
    pressedAt = timeStamp;
    element.classList.add("tapped");
  });
  addEventListener("keydown", () => {
    pressedAt = 0;
    element.classList.remove("tapped");
  });

  layout.roll.addEventListener("click", () => wasMeant() && roll());
  tray.cup.addEventListener("click", () => layout.roll.click());
  tray.onPick((face, slot) => wasMeant() && keep(face, slot));
}
