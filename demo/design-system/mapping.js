const {html} = A2UI.lit;
const looks = {primary: {variant: 'brand', appearance: 'accent'}, borderless: {appearance: 'plain'}};
const tab = ({title, child}, index) =>
  html`<wa-tab panel=${index}>${title}</wa-tab><wa-tab-panel name=${index}>${child}</wa-tab-panel>`;
await A2UI.defineCatalog({
  schema: {catalogId: A2UI.basicCatalog.id},
  extends: A2UI.basicCatalog,
  elements: {
    TextField: {tag: 'wa-input', write: 'input', tagFor: ({variant}) => variant === 'longText' && 'wa-textarea'},
    CheckBox: {tag: 'wa-checkbox', write: 'change', props: {value: 'checked'}},
    Slider: {tag: 'wa-slider', write: 'input'},
    Button: {
      tag: 'wa-button',
      fire: 'click',
      props: {busy: 'loading', variant: (name) => ({variant: 'neutral', appearance: 'outlined', ...looks[name]})},
    },
    Tabs: {
      tag: 'wa-tab-group',
      content: ({tabs}) => tabs.map(tab),
      reveal: (group, child) => (group.active = child.parentElement.name),
    },
    Modal: {tag: 'wa-dialog', open: 'open'},
  },
});
