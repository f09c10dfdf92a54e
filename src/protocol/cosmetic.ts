const COSMETIC =
  /^(?:placeholder|styles?|class(?:Name)?|size|(?:background|text|border)?color|background|(?:min|max)?(?:width|height)|fullWidth|margin|padding|gap|spacing|border(?:Radius)?|rounded|shadow|elevation|font(?:Size|Weight|Family)|textAlign|icon|tooltip|rows)$/i;

/** Whether a property only says how a component looks, so that leaving it out changes nothing that is sent. */
export const isCosmetic = (name: string): boolean => COSMETIC.test(name);
