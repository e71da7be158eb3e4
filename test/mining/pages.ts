export const SHIPS = [
  "The VLCC is a tanker. A VLCC takes crude oil as freight, and its dead weight is vast.",
  "Freight rates rose as each VLCC left port with crude oil. The dead weight of a VLCC sets its fee.",
  "A tanker such as a VLCC needs a deep port. The VLCC earns freight by dead weight.",
  "Owners sold a VLCC and a smaller tanker when freight fell. The VLCC was scrapped in port.",
];
export const PARCELS = [
  "FedEx takes parcels and light freight. Postage depends on the packing.",
  "Good packing saves postage. FedEx collects parcels daily.",
  "Postage for parcels went up, and FedEx raised its fee for packing.",
];
export const ANYTHING = [
  "The port of this vineyard is sweet, and sold daily.",
  "Plug the cable into the port, which is checked daily.",
];

export const records = (texts: string[]) => texts.map((text, at) => ({ kind: "record", id: `${at}`, title: "", text }));
