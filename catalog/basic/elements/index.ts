import {Button} from './button.ts';
import {CheckBox} from './check-box.ts';
import {ChoicePicker} from './choice-picker.ts';
import {DateTimeInput} from './date-time-input.ts';
import {Icon} from './icon.ts';
import {Card, Column, Divider, List, Row} from './layout.ts';
import {AudioPlayer, Image, Video} from './media.ts';
import {Modal} from './modal.ts';
import {Slider} from './slider.ts';
import controls from './styles/controls.css';
import layout from './styles/layout.css';
import media from './styles/media.css';
import panels from './styles/panels.css';
import text from './styles/text.css';
import {Tabs} from './tabs.ts';
import {TextField} from './text-field.ts';
import {Text} from './text.ts';

/** The element for each component of the basic catalog. */
export const elements: Record<string, CustomElementConstructor> = {
  Text,
  Image,
  Icon,
  Video,
  AudioPlayer,
  Row,
  Column,
  List,
  Card,
  Tabs,
  Modal,
  Divider,
  Button,
  TextField,
  CheckBox,
  ChoicePicker,
  Slider,
  DateTimeInput,
};

/** Layout comes last: where a component sits overrides how it would size itself. */
export const styles: string[] = [text, media, controls, panels, layout];
