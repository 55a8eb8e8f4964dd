using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>A value is a bool, a double, a string, or an object[] of these.</summary>
    public sealed class SettingRow
    {
        public string Key, Unit, Help, Allowed;
        public SettingType Type;
        public double Min, Max;
        public string[] Choices;
        public object Default, Value;
    }

    /// <summary>A character's description, by dotted key.</summary>
    public sealed class Settings : Handle
    {
        /// <param name="preset">Null gives a character with no abilities.</param>
        public Settings(string preset = "default") : base(sf_settings_destroy) =>
            Check(sf_settings_create(preset, out pointer));

        Settings(IntPtr made) : base(sf_settings_destroy) => pointer = made;

        public Settings Copy()
        {
            Check(sf_settings_copy(pointer, out IntPtr made));
            return new Settings(made);
        }

        /// <summary>Some keys must be set before others. To set many keys, first sort them by this number with a
        /// stable sort.</summary>
        public static int Order(string key) => sf_settings_order(key);

        public static string[] Presets =>
            Enumerable.Range(0, (int)sf_preset_count()).Select(i => Text(sf_preset_name((uint)i))).ToArray();

        public Settings Set(string key, bool flag) => After(sf_settings_set_flag(pointer, key, flag ? 1 : 0));
        public Settings Set(string key, double number) => After(sf_settings_set_number(pointer, key, number));
        public Settings Set(string key, string text) => After(sf_settings_set_text(pointer, key, text));
        /// <param name="width">2 makes a curve's rows, and 5 a track's.</param>
        public Settings Set(string key, double[] numbers, uint width = 0) =>
            After(sf_settings_set_numbers(pointer, key, numbers, (uint)numbers.Length, width));

        public Settings Set(string key, string[] texts)
        {
            IntPtr[] copies = Array.ConvertAll(texts, Allocate);
            Status status = sf_settings_set_texts(pointer, key, copies, (uint)copies.Length);
            Array.ForEach(copies, Marshal.FreeHGlobal);
            return After(status);
        }

        /// <summary>Adds a group with its defaults, such as "abilities.quick_turn".</summary>
        public Settings Add(string group) => After(sf_settings_add(pointer, group));
        public bool Remove(string key) => sf_settings_remove(pointer, key) == Status.Ok;
        /// <summary>The object is then kept for as long as the program runs.</summary>
        public Settings AddKind(string name, Ability ability) => After(ability.Register(this, name));

        public object Get(string key) => Rows(sf_settings_find(pointer, key, out IntPtr table), table)[0].Value;
        /// <summary>A flag is given as 0 or 1.</summary>
        public double GetNumber(string key)
        {
            Check(sf_settings_get_number(pointer, key, out double number));
            return number;
        }

        public List<SettingRow> Table() => Rows(sf_settings_table(pointer, out IntPtr table), table);

        Settings After(Status status)
        {
            Check(status);
            return this;
        }

        static List<SettingRow> Rows(Status status, IntPtr table)
        {
            Check(status);
            var rows = new List<SettingRow>();
            var row = new Setting { Size = Setting.NativeSize };
            for (uint i = 0; i < sf_table_count(table); ++i)
            {
                Check(sf_table_row(table, i, ref row));
                rows.Add(new SettingRow
                {
                    Key = row.Key, Unit = row.Unit, Help = row.Help, Allowed = row.Allowed,
                    Type = row.Type, Min = row.Min, Max = row.Max,
                    Choices = ((object[])ValueOf(row.Choices)).Cast<string>().ToArray(),
                    Default = ValueOf(row.DefaultValue), Value = ValueOf(row.Value),
                });
            }
            sf_table_destroy(table);
            return rows;
        }

        static object ValueOf(IntPtr value)
        {
            switch ((ValueKind)sf_value_kind(value))
            {
                case ValueKind.Flag: return sf_value_number(value) != 0;
                case ValueKind.Number: return sf_value_number(value);
                case ValueKind.Text: return Text(sf_value_text(value));
                case ValueKind.List:
                    return Enumerable.Range(0, (int)sf_value_count(value))
                        .Select(i => ValueOf(sf_value_item(value, (uint)i))).ToArray();
                default: return null;
            }
        }
    }

    /// <summary>Compiled settings, which any number of characters can share.</summary>
    public sealed class Blueprint : Handle
    {
        public Blueprint(Settings settings) : base(sf_blueprint_destroy) =>
            Check(sf_blueprint_create(settings.pointer, out pointer));

        public static Blueprint Preset(string name)
        {
            using (var settings = new Settings(name))
                return new Blueprint(settings);
        }

        /// <summary>A list of names. A name's index is its bit in Body.AllAbilities, Body.AllRefused or
        /// Body.Overlays.</summary>
        public string[] Names(NameList list) => Enumerable.Range(0, (int)sf_blueprint_count(pointer, list))
            .Select(i => Native.Text(sf_blueprint_name(pointer, list, (uint)i))).ToArray();

        /// <summary>The text of a name that the settings use, such as the name in an event.</summary>
        public string Text(Name name) => Native.Text(sf_blueprint_text(pointer, name.Hash));

        /// <summary>A hash of every setting's value. Compare a client's with the server's when the client
        /// joins.</summary>
        public ulong Fingerprint()
        {
            Check(sf_blueprint_fingerprint(pointer, out ulong print));
            return print;
        }
    }
}
