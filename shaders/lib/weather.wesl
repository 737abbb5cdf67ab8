// The weather at the camera as the GPU sees it. Only the deck differs from place to place, across a front.
import package::lib::air::AirMix;
import package::lib::deck::Deck;
import package::lib::fog::Fog;

struct Weather {
  deck: Deck,
  air: AirMix,
  fog: Fog,
  /** Multiplies the light that the sky casts. */
  sky_gain: f32,
  /** Share of the sun that reaches the ground, diffused, under the thickest cloud. */
  sun_through: f32,
  /** Each 0–1. */
  wetness: f32,
  snow_cover: f32,
}
